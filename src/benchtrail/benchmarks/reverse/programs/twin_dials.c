#include <stdio.h>
#include <string.h>

static int front = ED_FRONT;
static int back = ED_BACK;

static void execute(int operation)
{
    int old = front;
    if (operation == 0) {
        front += back;
    } else if (operation == 1) {
        front = front * ED_FACTOR + 1;
    } else if (operation == 2) {
        front = back;
        back = old;
    } else if (operation == 3) {
        if (front % 3 == 0)
            getchar();
    } else {
        printf("%d/%d\n", front, back);
    }
    front %= ED_MODULUS;
}

int main(void)
{
    const char *letters = ED_LETTERS;
    int c;
    while ((c = getchar()) != EOF && c != '\n') {
        const char *found = memchr(letters, c, strlen(letters));
        if (found == NULL) {
            printf("%d?\n", c);
            return 8;
        }
        execute((int)(found - letters));
    }
    return front % 6;
}
