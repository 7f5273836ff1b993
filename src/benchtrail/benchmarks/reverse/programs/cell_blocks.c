#include <stdio.h>
#include <stdlib.h>

static int column_number(const char *letters)
{
    int number = 0;

    for (; *letters != '\0'; letters++) {
        if (*letters - 'A' >= ED_LETTERS)
            return 0;
        number = number * ED_LETTERS + *letters - 'A' + 1;
    }
    return number;
}

static int inside(int column, int row)
{
    return column > 0 && row > 0 && row <= ED_ROWS;
}

int main(void)
{
    char from[4];
    char to[4];
    int top;
    int bottom;
    int fields;

    while ((fields = scanf(" %3[A-Z]%5d:%3[A-Z]%5d", from, &top, to, &bottom)) == 4) {
        int left = column_number(from);
        int right = column_number(to);
        if (!inside(left, top) || !inside(right, bottom)) {
            printf("%s%d off sheet\n", from, top);
            continue;
        }
        int address = ED_BASE + ((left - 1) * ED_ROWS + top) * ED_CELL;
        printf("%dx%d at %x\n", abs(right - left) + 1, abs(bottom - top) + 1, address);
    }
    return fields == EOF ? 0 : fields + 1;
}
