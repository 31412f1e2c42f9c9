// lang: pku
// input: 3
// output: 14
int main() {
    int n = getint(), sum = 0;
    while (n > 0) {
        sum = sum + n * n;
        n = n - 1;
    }
    putint(sum);
    putch(10);
    return 0;
}
