// Blurs a picture with stage 7's summed-area table, more and more toward the top and bottom.
//
// The sum of any box of pixels is four look-ups in the table, so a wide blur costs no more than a
// narrow one, and every pixel can have a radius of its own. Without a GPU:
//
//     ./scanlab run examples/blur.cu stages/{6-plans,7-rows}/*.cu -I stages -- blur.pgm
//
// With one, give nvcc the same files. It writes the picture and its blur side by side, as a PGM
// image. The picture is a chessboard that recedes, or the 8-bit binary PGM that you name second.
#include "cuda_check.h"
#include "scan_rows.h"

#include <math.h>
#include <stdint.h>

constexpr int LARGEST_SIDE = 16384;

struct Picture {
    int width, height;
    uint8_t *pixels;  // managed, so that both the host and the device can use them
};

static Picture new_picture(int width, int height) {
    Picture picture = {width, height, NULL};
    CUDA_CHECK(cudaMallocManaged(&picture.pixels, (size_t)width * height));
    return picture;
}

static void give_up(const char *path, const char *why) {
    fprintf(stderr, "%s: %s\n", path, why);
    exit(EXIT_FAILURE);
}

static Picture draw_chessboard(void) {
    Picture picture = new_picture(333, 250);
    for (int y = 0; y < picture.height; y++)
        for (int x = 0; x < picture.width; x++) {
            double distance = 1000.0 / (y + 90);
            int column = (int)floor((x - picture.width / 2) * distance / 150);
            picture.pixels[y * picture.width + x] = (column + (int)(distance * 2)) % 2 ? 30 : 230;
        }
    return picture;
}

// A number in a PGM header, after any comments, or 0.
static int header_number(FILE *file) {
    int number = 0;
    char mark[2];
    while (fscanf(file, " %1[#]%*[^\n]", mark) == 1) continue;
    return fscanf(file, "%6d", &number) == 1 ? number : 0;
}

static Picture read_picture(const char *path) {
    FILE *file = fopen(path, "rb");
    if (!file) give_up(path, "cannot be read");
    if (getc(file) != 'P' || getc(file) != '5') give_up(path, "is not a binary PGM image");
    int width = header_number(file), height = header_number(file);
    if (header_number(file) != 255) give_up(path, "does not have 256 levels of grey");
    if (width < 1 || height < 1 || width > LARGEST_SIDE || height > LARGEST_SIDE)
        give_up(path, "needs sides of 1 to 16,384 pixels");
    getc(file);  // the one space before the pixels
    Picture picture = new_picture(width, height);
    if (fread(picture.pixels, width, height, file) != (size_t)height) give_up(path, "is cut short");
    fclose(file);
    return picture;
}

static void write_side_by_side(const char *path, Picture left, Picture right) {
    FILE *file = fopen(path, "wb");
    if (!file) give_up(path, "cannot be written");
    fprintf(file, "P5\n%d %d\n255\n", 2 * left.width, left.height);
    for (int y = 0; y < left.height; y++) {
        fwrite(left.pixels + y * left.width, 1, left.width, file);
        fwrite(right.pixels + y * left.width, 1, left.width, file);
    }
    if (ferror(file) || fclose(file) != 0) give_up(path, "cannot be written");
}

__global__ void widen(uint32_t *table, size_t pitch, Picture picture) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y;
    if (x < picture.width) table[y * pitch + x] = picture.pixels[y * picture.width + x];
}

__global__ void blur(Picture out, const uint32_t *table, size_t pitch) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y;
    if (x >= out.width) return;

    // The box is the columns after `left` up to `right`, and the rows after `top` down to `bottom`.
    int radius = abs(y - out.height / 2) / 12;
    int left = max(x - radius, 0) - 1, right = min(x + radius, out.width - 1);
    int top = max(y - radius, 0) - 1, bottom = min(y + radius, out.height - 1);

    // The table's sums may have wrapped around, but the box's sum fits, so it comes out right.
    auto at = [&](int column, int row) {
        return column < 0 || row < 0 ? 0 : table[row * pitch + column];
    };
    uint32_t sum = at(right, bottom) - at(left, bottom) - at(right, top) + at(left, top);
    out.pixels[y * out.width + x] = sum / ((right - left) * (bottom - top));
}

int main(int argc, char **argv) {
    if (argc != 2 && argc != 3) give_up("usage", "blur OUT.pgm [IN.pgm]");
    Picture sharp = argc == 3 ? read_picture(argv[2]) : draw_chessboard();
    Picture blurred = new_picture(sharp.width, sharp.height);

    uint32_t *table;
    size_t width = sharp.width, rows = sharp.height, pitch_bytes;
    CUDA_CHECK(cudaMallocPitch(&table, &pitch_bytes, width * sizeof *table, rows));
    ScanShape shape = {width, rows, pitch_bytes / sizeof *table};
    ScanConfig config = {SCAN_UINT32, SCAN_ADD, SCAN_FORWARD, SCAN_INCLUSIVE, width * rows};
    ScanPlan *plan;
    CUDA_CHECK(scan_plan_create(&plan, &config));

    dim3 grid((width + 127) / 128, rows);
    widen<<<grid, 128>>>(table, shape.pitch, sharp);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(summed_area_table(plan, table, table, shape, 0));
    blur<<<grid, 128>>>(blurred, table, shape.pitch);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaDeviceSynchronize());

    write_side_by_side(argv[1], sharp, blurred);
    CUDA_CHECK(scan_plan_destroy(plan));
    CUDA_CHECK(cudaFree(table));
    CUDA_CHECK(cudaFree(blurred.pixels));
    CUDA_CHECK(cudaFree(sharp.pixels));
    return 0;
}
