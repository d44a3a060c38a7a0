// expect: clean
// Each thread builds a linked list with new, and a later kernel walks and deletes it.
#include "../program.cuh"

struct Node {
    int value;
    Node *next;
};

__global__ void build(Node **heads) {
    Node *head = nullptr;
    for (int k = 1; k <= threadIdx.x; k++) head = new Node{k, head};
    heads[threadIdx.x] = head;
}

__global__ void consume(int *sums, Node **heads) {
    int sum = 0;
    for (Node *node = heads[threadIdx.x], *next; node; node = next) {
        sum += node->value;
        next = node->next;
        delete node;
    }
    sums[threadIdx.x] = sum;
}

int main() {
    DeviceArray<Node *> heads(10);
    DeviceArray<int> sums(10);
    build<<<1, 10>>>(heads);
    consume<<<1, 10>>>(sums, heads);
    report(sums.holds([](int n) { return n * (n + 1) / 2; }));
}
