#include <stdio.h>
#include <stdlib.h>
int main(void) {
    int a, b;
    printf("Two numbers: ");
    if (scanf("%d %d", &a, &b) != 2) return 1;
    printf("%.1f\n", (a + b) / 2.0);
}
