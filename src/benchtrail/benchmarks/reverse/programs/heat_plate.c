#include <stdio.h>
#include <string.h>

#define SIDE ED_SIDE

static char plan[SIDE][SIDE];
static float heat[SIDE][SIDE];
static int rows;
static int columns;

static int read_plan(void)
{
    char line[32];
    while (scanf("%31s", line) == 1) {
        int length = (int)strlen(line);
        if (rows == SIDE || length > SIDE)
            return 2;
        if (rows > 0 && length != columns)
            return 3;
        columns = length;
        memcpy(plan[rows++], line, (size_t)length);
    }
    return 0;
}

static float inflow(int row, int column, float own)
{
    if (row < 0 || row >= rows)
        return (ED_AMBIENT - own) / 4;
    column = (column + columns) % columns;
    if (plan[row][column] == ED_WALL)
        return 0.0f;
    return heat[row][column] - own;
}

static void relax(int row, int column)
{
    float own = heat[row][column];
    float across = inflow(row, column - 1, own) + inflow(row, column + 1, own);
    float along = inflow(row - 1, column, own) + inflow(row + 1, column, own);
    char cell = plan[row][column];
    own += across * ED_ACROSS + along * ED_ALONG;
    if (cell >= '1' && cell <= '9')
        own += (cell - '0') * ED_POWER;
    else if (cell == ED_SINK)
        own /= 3;
    heat[row][column] = own;
}

static void report(void)
{
    for (int row = 0; row < rows; row++) {
        for (int column = 0; column < columns; column++)
            printf(" %.3f", heat[row][column]);
        putchar('\n');
    }
}

int main(void)
{
    int status = read_plan();
    if (status != 0)
        return status;
    for (int sweep = 0; sweep < ED_SWEEPS; sweep++)
        for (int cell = 0; cell < rows * columns; cell++)
            relax(cell / columns, cell % columns);
    report();
    return 0;
}
