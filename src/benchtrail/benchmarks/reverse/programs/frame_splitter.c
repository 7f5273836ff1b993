#include <stdio.h>

static void deliver(const unsigned char *frame, int length)
{
    unsigned char key = ED_KEY;

    printf("%d:", length);
    for (int i = 0; i < length; i++) {
        printf(" %02x", frame[i] ^ key);
        key = key * 5 + frame[i];
    }
    putchar('\n');
}

int main(void)
{
    unsigned char frame[ED_CAPACITY];
    int length = 0;
    int c;

    while ((c = getchar()) != EOF) {
        if (c == ED_FLAG) {
            if (length > 0)
                deliver(frame, length);
            length = 0;
            continue;
        }
        if (c == ED_ESCAPE) {
            c = getchar();
            if (c == EOF)
                return 2;
            if (c == ED_FLAG) {
                printf("aborted after %d\n", length);
                length = 0;
                continue;
            }
            c -= ED_OFFSET;
        }
        if (length == ED_CAPACITY)
            return 3;
        frame[length++] = c;
    }
    return length != 0;
}
