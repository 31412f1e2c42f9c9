// Assignment as an expression, ?: and ~, scopes of `for`, and prototypes of the library and of later functions.
// lang: minidecaf
// input: 5
// output: 6: 8 7 -6 2 14 3
// output: 1 0 0
// status: 12
int getint();
int putint(int);
int putch(int);
int putarray(int n, int a[]);
int is_odd(int n);

int is_even(int n) {
    return n == 0 ? 1 : is_odd(n - 1);
}
int is_odd(int n) {
    return n == 0 ? 0 : is_even(n - 1);
}
int difference(int a, int b) {
    return a - b;
}

void show(int value, int after) {
    putint(value);
    putch(after);
    return;
}

int main() {
    int n = getint(), a = n, i = 0;
    int out[6] = {a + (a = 3)};
    out[1] = a = n + 2;
    out[2] = ~n;
    out[3] = difference(a, a = n);
    for (int i = 0; i < n; i = i + 1) {
        int n = i + 1;
        if (i == 0)
            continue;
        out[4] = out[4] + n;
    }
    i = 5;
    out[i] = i = 3;
    putarray(6, out);
    show(is_odd(n), 32);
    show(n < 0 && (a = 0), 32);
    show(n == 0 || !n, 10);
    return a + out[1];
}
