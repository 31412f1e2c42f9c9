// Pointers, their arithmetic and `do`, in the edition of 2020. No address becomes an int, so every target can run it.
// lang: minidecaf2020
// status: 77
int* nothing = (int*)0;
int grid[2][3];

int swap(int* a, int* b) {
    int kept = *a;
    *a = *b;
    *b = kept;
    return 0;
}

int doubled(int value) {
    int* place = &value;
    int** handle = &place;
    **handle = value * 2;
    return value;
}

int main() {
    int* first = (int*)grid;
    int* end = first + 6;
    int* cursor = first;
    do {
        *cursor = cursor - first;
        cursor = 1 + cursor;
    } while (cursor != end);

    int a = 10;
    int* places[2];
    places[0] = &a;
    places[1] = end - 1;
    swap(places[0], places[1]);
    if (nothing != (int*)0)
        return 1;
    return a + grid[1][2] * 6 + doubled(((int*)grid[1])[1]) + *(a < 0 ? first : &grid[1][1]);
}
