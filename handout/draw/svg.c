// The SVG text of each shape, and the two themes.
#include "svg.h"

#include <math.h>

typedef struct {
    const char *paper, *fill[TONE_COUNT], *ink[TONE_COUNT];
} Theme;

static const Theme light = {"#ffffff",
                            {"#f6f8fa", "#ffffff", "#d8ecff", "#ffe4c7", "#d3f5dc", "#eee0ff"},
                            {"#1f2328", "#6e7781", "#0550ae", "#953800", "#116329", "#6639ba"}};
static const Theme dark = {"#0d1117",
                           {"#21262d", "#0d1117", "#0f2d57", "#4a2408", "#0c3a1c", "#33205e"},
                           {"#e6edf3", "#8b949e", "#8ccaff", "#ffb77c", "#7ee787", "#d8b9ff"}};

enum { GROUP_GAP = 14 };

static Words document;

static void add(const char *element) { words_add(&document, element); }

static void add_theme(const Theme *theme) {
    add(text(".paper{fill:%s}", theme->paper));
    for (Tone t = 0; t < TONE_COUNT; t++)
        add(text(".box%d{fill:%s;stroke:%s}.ink%d{fill:%s}.line%d{stroke:%s}", t, theme->fill[t],
                 theme->ink[t == PLAIN ? FAINT : t], t, theme->ink[t], t, theme->ink[t]));
}

void svg_begin(int width, int height) {
    document = (Words){0};
    add(text("<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" "
             "viewBox=\"0 0 %d %d\" font-family=\"Helvetica, Arial, sans-serif\">",
             width, height, width, height));
    add("<style>");
    add_theme(&light);
    add("@media (prefers-color-scheme:dark){");
    add_theme(&dark);
    add("}</style>");
    add(text("<rect class=\"paper\" width=\"%d\" height=\"%d\" rx=\"6\"/>", width, height));
}

const char *svg_end(void) {
    add("</svg>\n");
    return words_join(document, "\n");
}

static void add_text(Point at, Anchor anchor, Tone tone, int size, const char *content) {
    static const char *const anchors[] = {"start", "middle", "end"};
    if (!*content) return;
    add(text("<text class=\"ink%d\" x=\"%.0f\" y=\"%.0f\" font-size=\"%d\" "
             "text-anchor=\"%s\">%s</text>",
             tone, at.x, at.y + (size + 1) / 3.0, size, anchors[anchor], content));
}

void label(Point at, Anchor anchor, Tone tone, const char *content) {
    add_text(at, anchor, tone, 14, content);
}

void small_label(Point at, Anchor anchor, Tone tone, const char *content) {
    add_text(at, anchor, tone, 11, content);
}

void box(Point at, double width, double height, Tone tone, const char *content) {
    add(text("<rect class=\"box%d\" x=\"%.1f\" y=\"%.1f\" width=\"%.0f\" height=\"%.0f\" "
             "rx=\"3\"%s/>",
             tone, at.x - width / 2, at.y - height / 2, width, height,
             tone == FAINT ? " stroke-opacity=\"0.45\"" : ""));
    add_text(at, MIDDLE, tone, height < CELL_HEIGHT ? 11 : 14, content);
}

void line(Point from, Point to, Tone tone) {
    add(text("<path class=\"line%d\" stroke-width=\"%s\" d=\"M%.0f %.0fL%.0f %.0f\"/>", tone,
             tone == FAINT ? "1" : "1.5", from.x, from.y, to.x, to.y));
}

void arrow(Point from, Point to, Tone tone) {
    const double across = to.x - from.x, down = to.y - from.y;
    const double length = sqrt(across * across + down * down);
    const double dx = across / length, dy = down / length;
    const Point neck = moved(to, -7 * dx, -7 * dy);
    line(from, neck, tone);
    add(text("<path class=\"ink%d\" d=\"M%.1f %.1fL%.1f %.1fL%.1f %.1fZ\"/>", tone, to.x, to.y,
             neck.x - 3.5 * dy, neck.y + 3.5 * dx, neck.x + 3.5 * dy, neck.y - 3.5 * dx));
}

Point moved(Point point, double right, double down) {
    return (Point){point.x + right, point.y + down};
}

Row row_below(Row row, double distance) {
    row.y += distance;
    return row;
}

Point centre_of(Row row, int index) {
    const int gaps = row.group ? index / row.group : 0;
    return (Point){row.left + (index + 0.5) * row.pitch + gaps * GROUP_GAP, row.y};
}

Point top_of(Row row, int index) { return moved(centre_of(row, index), 0, -CELL_HEIGHT / 2.0); }
Point bottom_of(Row row, int index) { return moved(centre_of(row, index), 0, CELL_HEIGHT / 2.0); }

void cell(Row row, int index, Tone tone, const char *content) {
    box(centre_of(row, index), row.pitch - 4, CELL_HEIGHT, tone, content);
}

void number_cell(Row row, int index, Tone tone, int value) {
    cell(row, index, tone, text("%d", value));
}

void number_cells(Row row, const int *values, int count, Tone tone) {
    for (int i = 0; i < count; i++) number_cell(row, i, tone, values[i]);
}

void name_row(Row row, const char *name) { label((Point){row.left - 10, row.y}, END, PLAIN, name); }

void index_row(Row row, int count, const char *name) {
    small_label((Point){row.left - 10, row.y - 24}, END, FAINT, name);
    for (int i = 0; i < count; i++)
        small_label(moved(centre_of(row, i), 0, -24), MIDDLE, FAINT, text("%d", i));
}
