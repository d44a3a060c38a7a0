// Drawing one SVG figure at a time, out of boxes, labels and arrows.
//
// A figure brings its own background, which turns dark together with its ink. So it can be read on
// any page, even where the viewer and the page disagree about the theme.
#ifndef SCANLAB_SVG_H
#define SCANLAB_SVG_H

#include "text.h"

// FAINT is for what does not matter at the moment. Colour never carries a meaning alone.
typedef enum { PLAIN, FAINT, BLUE, ORANGE, GREEN, PURPLE, TONE_COUNT } Tone;
typedef enum { START, MIDDLE, END } Anchor;

typedef struct {
    double x, y;
} Point;

void svg_begin(int width, int height);
const char *svg_end(void);  // returns the whole document

// Each is placed by its centre, or for a label by its anchor and the middle of its height.
void box(Point at, double width, double height, Tone tone, const char *content);
void label(Point at, Anchor anchor, Tone tone, const char *content);
void small_label(Point at, Anchor anchor, Tone tone, const char *content);
void line(Point from, Point to, Tone tone);
void arrow(Point from, Point to, Tone tone);

// A row of cells, with a wider gap after each `group` of them.
enum { CELL_HEIGHT = 26 };
typedef struct {
    double left, y, pitch;
    int group;  // 0 for none
} Row;

Row row_below(Row row, double distance);
Point centre_of(Row row, int index);
Point top_of(Row row, int index);
Point bottom_of(Row row, int index);
Point moved(Point point, double right, double down);

void cell(Row row, int index, Tone tone, const char *content);
void number_cell(Row row, int index, Tone tone, int value);
void number_cells(Row row, const int *values, int count, Tone tone);
void name_row(Row row, const char *name);
void index_row(Row row, int count, const char *name);  // 0, 1, 2, ... above the cells

#endif
