#include <stdio.h>
#include <stdlib.h>

static unsigned char output[ED_CAPACITY];
static int used;

static void finish(int status)
{
    for (int i = 0; i < used; i++)
        printf("%02x%s", output[i], i % 24 == 23 ? "\n" : "");
    printf("|%d\n", used);
    exit(status);
}

static int operand(void)
{
    int c = getchar();

    if (c == EOF)
        finish(1);
    return c;
}

static void append(int byte)
{
    if (used == ED_CAPACITY)
        finish(2);
    output[used++] = byte;
}

static void copy(int count, int direction)
{
    int from = used - 1 - operand();

    while (count-- > 0) {
        if (from < 0)
            finish(3);
        append(output[from]);
        from += direction;
    }
}

static void ramp(int count)
{
    int value = operand();
    int stride = (count >> 4) * ED_STRIDE;

    for (int i = 0; i <= (count & 15); i++)
        append(value + i * stride);
}

int main(void)
{
    int c;

    while ((c = getchar()) != EOF) {
        int token = c ^ ED_MASK;
        int count = token >> 2;
        switch (token & 3) {
        case 0:
            if (count == 0)
                finish(0);
            while (count-- > 0)
                append(operand() + ED_BIAS);
            break;
        case 1:
            copy(count + ED_MIN_COPY, 1);
            break;
        case 2:
            ramp(count);
            break;
        default:
            copy(count, -1);
        }
    }
    finish(4);
}
