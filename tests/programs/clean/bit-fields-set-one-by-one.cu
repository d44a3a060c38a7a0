// expect: clean
// Setting a field reads the word around it, which nothing has written yet.
#include "../program.cuh"

template <class Word>
struct Cell {
    Word alive : 1, age : 5, spare : 2;
};

template <class Word>
__device__ int age_of(Cell<Word> &cell) {
    cell.alive = 1;
    cell.age = threadIdx.x;
    return cell.alive ? cell.age : -1;
}

template <class Word>
__global__ void ages(Cell<Word> *cells, int *out) {
    __shared__ Cell<Word> tile[32];
    Cell<Word> own;
    out[threadIdx.x] = age_of(own) + age_of(tile[threadIdx.x]) + age_of(cells[threadIdx.x]);
}

template <class Word>
static bool works() {
    DeviceArray<Cell<Word>> cells(32);
    DeviceArray<int> out(32);
    ages<Word><<<1, 32>>>(cells, out);
    return out.holds([](int i) { return 3 * i; });
}

int main() {
    report(works<unsigned char>() && works<unsigned short>() && works<unsigned>() &&
           works<unsigned long>());
}
