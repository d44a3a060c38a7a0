// Unpacking an archive that anybody may have made.
//
// Only plain files and folders are made while entries are read, so none is written through a link.
#include "parts.h"

#include "fail.h"
#include "kit.h"

#include <archive.h>
#include <archive_entry.h>
#include <errno.h>
#include <fcntl.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_DEPTH = 32 };

static const char too_large[] = "it expands to more than a submission may hold";

const char *private_folder(void) {
    char *folder = text("%s/unpacked-XXXXXX", kit_scratch());
    if (!mkdtemp(folder)) fail_system("make a folder in", kit_scratch());
    return folder;
}

// A full disk is the instructor's to mend, and no fault of the archive's.
static const char *write_problem(const char *name) {
    if (errno == ENOSPC || errno == EDQUOT) fail_system("unpack", name);
    return text("%s cannot be unpacked: %s", name,
                errno == EEXIST ? "it is there twice" : strerror(errno));
}

// A file that is too large is cut just past its limit, which is all that its reader needs to know.
static const char *write_file(struct archive *archive, const char *path, const char *name,
                              long long *written) {
    const long long most = is_archive_name(name) ? MOST_SUBMISSION_BYTES : MOST_SOURCE_BYTES;
    const bool is_wanted = is_archive_name(name) || is_source_name(name);
    FILE *file = fopen(path, is_wanted ? "wbxe" : "wbe");
    if (!file) return write_problem(name);
    static char block[1 << 16];
    la_ssize_t size = 0;
    while (is_wanted && *written <= most &&
           (size = archive_read_data(archive, block, sizeof block)) > 0) {
        fwrite(block, 1, (size_t)size, file);
        *written += size;
    }
    const bool has_failed = ferror(file);
    if (fclose(file) != 0 || has_failed) return write_problem(name);
    return size < 0 ? text("%s: %s", name, archive_error_string(archive)) : NULL;
}

// `links` receives a target and a path for each link.
static const char *unpack_entry(struct archive *archive, struct archive_entry *entry,
                                const char *folder, Allowance *allowance, Words *links) {
    const char *name = archive_entry_pathname(entry);
    if (!name) return "an entry's name cannot be read";
    const Words parts = words_split(name, "/\\");
    if (strspn(name, "/\\") > 0 || words_contain(parts, ".."))
        return text("%s lies outside its folder", name);
    allowance->bytes -= archive_entry_size(entry) > 0 ? archive_entry_size(entry) : 0;
    if (allowance->bytes < 0 || --allowance->files < 0 || parts.count > MOST_DEPTH)
        return too_large;

    const char *path = folder;
    const bool is_directory = archive_entry_filetype(entry) == AE_IFDIR;
    for (size_t i = 0; i < parts.count; i++) {
        if (text_equal(parts.items[i], ".")) continue;
        if (is_clutter(parts.items[i])) return NULL;
        path = path_join(path, parts.items[i]);
        if ((i + 1 < parts.count || is_directory) && mkdir(path, 0700) != 0 && errno != EEXIST)
            return write_problem(name);
    }
    if (archive_entry_hardlink(entry)) {
        words_add(links, path_join(folder, archive_entry_hardlink(entry)), path);
    } else if (archive_entry_symlink(entry)) {
        words_add(links, text("%s", archive_entry_symlink(entry)), path);
    } else if (archive_entry_filetype(entry) == AE_IFREG) {
        long long written = 0;
        const char *problem = write_file(archive, path, name, &written);
        if (written > archive_entry_size(entry))
            allowance->bytes -= written - archive_entry_size(entry);
        return allowance->bytes < 0 ? too_large : problem;
    }
    return NULL;
}

const char *unpack(const char *path, const char *folder, Allowance *allowance) {
    // libarchive spells names in the locale's character set.
    static locale_t utf8;
    if (!utf8) utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL);
    const locale_t before = uselocale(utf8);

    struct archive *archive = archive_read_new();
    archive_read_support_filter_gzip(archive);
    archive_read_support_filter_bzip2(archive);
    archive_read_support_filter_xz(archive);
    archive_read_support_filter_zstd(archive);
    archive_read_support_format_zip(archive);
    archive_read_support_format_tar(archive);
    archive_read_support_format_7zip(archive);
    archive_read_support_format_rar(archive);
    archive_read_support_format_rar5(archive);

    const char *problem = NULL;
    Words links = {0};
    struct archive_entry *entry = NULL;
    int status = archive_read_open_filename(archive, path, 1 << 16);
    while (!problem && status >= ARCHIVE_WARN &&
           (status = archive_read_next_header(archive, &entry)) != ARCHIVE_EOF)
        if (status >= ARCHIVE_WARN)
            problem = unpack_entry(archive, entry, folder, allowance, &links);
    if (!problem && status != ARCHIVE_EOF)
        problem = text("it is damaged, or no archive: %s", archive_error_string(archive));
    archive_read_free(archive);
    uselocale(before);

    // Whoever reads these follows only those that stay within one submission.
    for (size_t i = 0; !problem && i < links.count; i += 2)
        (void)!symlink(links.items[i], links.items[i + 1]);
    return problem;
}
