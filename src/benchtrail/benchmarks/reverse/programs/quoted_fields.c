#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char above[ED_COLUMNS][ED_WIDTH + 1];
static int row = 1;

static void fail(int status, int column)
{
    printf("!%d.%d\n", row, column + 1);
    exit(status);
}

static int read_field(char *field, int column)
{
    int length = 0;
    int solid = 0;
    int depth = 0;
    int c;

    while ((c = getchar()) != EOF) {
        if (depth == 0 && (c == ED_SEPARATOR || c == '\n'))
            break;
        if (c == ED_OPEN && depth++ == 0)
            continue;
        if (c == ED_CLOSE) {
            if (depth == 0)
                fail(1, column);
            if (--depth == 0)
                continue;
        }
        int padding = c == ' ' && depth == 0;
        if (padding && length == 0)
            continue;
        if (c == ED_ESCAPE && (c = getchar()) == EOF)
            fail(2, column);
        if (length == ED_WIDTH)
            fail(3, column);
        field[length++] = c;
        if (!padding)
            solid = length;
    }
    if (depth != 0)
        fail(4, column);
    field[solid] = '\0';
    return c;
}

static void show(const char *field, int column)
{
    if (field[0] != ED_DITTO || field[1] != '\0')
        strcpy(above[column], field);
    printf("%zu'%s'", strlen(above[column]), above[column]);
}

int main(void)
{
    char field[ED_WIDTH + 1];
    int expected = 0;
    int column = 0;
    int end;

    do {
        if (column == ED_COLUMNS)
            fail(5, column);
        end = read_field(field, column);
        show(field, column++);
        if (end != ED_SEPARATOR) {
            if (row++ == 1)
                expected = column;
            printf(" %+d\n", column - expected);
            column = 0;
        }
    } while (end != EOF);
    return 0;
}
