#include <stdio.h>
int half(int n);
int main(void) { int n; scanf("%d", &n); printf("%d\n", half(n)); }
