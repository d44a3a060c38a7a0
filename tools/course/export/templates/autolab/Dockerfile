# Autolab's own image, with the toolchain installed and the tests built.
ARG BASE=autograding_image
FROM ${BASE}
ADD autograde.tar /opt/
RUN bash /opt/scanlab-grader/image.sh
