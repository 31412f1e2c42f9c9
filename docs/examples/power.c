// lang: minidecaf
// status: 81
int power(int base, int exponent) {
    int result = 1;
    for (int i = 0; i < exponent; i = i + 1)
        result = result * base;
    return exponent < 0 ? 0 : result;
}

int main() {
    return power(3, 4);
}
