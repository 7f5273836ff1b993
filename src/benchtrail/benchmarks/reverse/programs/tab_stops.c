#include <stdio.h>

static const int stops[] = {ED_STOPS};

static int next_stop(int column)
{
    for (int i = 0; i < 4; i++) {
        if (column < stops[i])
            return stops[i];
    }
    return column + ED_STEP - (column - stops[3]) % ED_STEP;
}

int main(void)
{
    int column = 0;
    int widest = 0;
    int c;

    while ((c = getchar()) != EOF) {
        if (c == '\t') {
            int target = next_stop(column);
            while (++column < target)
                putchar(ED_LEADER);
            putchar(' ');
        } else if (c == '\b') {
            if (column > 0)
                column--;
            putchar('<');
        } else {
            column = c == '\n' ? 0 : column + 1;
            putchar(c);
        }
        if (column > widest)
            widest = column;
    }
    printf("[%d]\n", widest);
    return widest > ED_MARGIN;
}
