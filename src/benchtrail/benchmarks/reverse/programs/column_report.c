#include <ctype.h>
#include <stdio.h>
#include <string.h>

struct column {
    int width;
    int textual;
    long total;
};

static char cells[ED_ROWS + 1][ED_COLUMNS][128];
static struct column columns[ED_COLUMNS];
static int column_count;
static int row_count;

static int split(const char *line, char row[][128])
{
    int count = 0;

    do {
        if (count == ED_COLUMNS)
            return 0;
        line += strspn(line, " ");
        int length = strcspn(line, ED_DELIMITERS);
        memcpy(row[count++], line, length);
        line += length;
    } while (*line++ == ED_DELIMITERS[0]);
    column_count = count > column_count ? count : column_count;
    return 1;
}

static int parse_amount(const char *text, long *amount)
{
    int negative = *text == '-';
    int digits = 0;

    *amount = 0;
    for (text += negative; isdigit((unsigned char)*text); text++) {
        if (++digits > ED_DIGITS)
            return 0;
        *amount = *amount * 10 + (*text - '0');
    }
    if (negative)
        *amount = -*amount;
    return *text == '\0';
}

static char *group_digits(char *out, long amount)
{
    if (amount < ED_GROUP)
        return out + sprintf(out, "%ld", amount);
    out = group_digits(out, amount / ED_GROUP);
    sprintf(out, "%ld", ED_GROUP + amount % ED_GROUP);
    *out = ED_GROUP_MARK;
    return out + strlen(out);
}

static void format_amount(char *out, long amount)
{
    if (amount < 0)
        strcpy(group_digits(out, -amount), ED_DEBIT);
    else
        group_digits(out, amount);
}

static void measure(int index)
{
    struct column *column = &columns[index];
    long amount;

    for (int row = 1; row < row_count; row++)
        column->textual |= !parse_amount(cells[row][index], &amount);
    if (!column->textual) {
        for (int row = 1; row < row_count; row++) {
            parse_amount(cells[row][index], &amount);
            format_amount(cells[row][index], amount);
            column->total += amount;
        }
        format_amount(cells[row_count][index], column->total);
    }
    for (int row = 0; row <= row_count; row++) {
        int length = strlen(cells[row][index]);
        column->width = length > column->width ? length : column->width;
    }
}

static int shrink(void)
{
    int excess = -ED_PAGE;

    for (int i = 0; i < column_count; i++)
        excess += columns[i].width + 1;
    for (; excess > 0; excess--) {
        struct column *widest = NULL;
        for (int i = 0; i < column_count; i++) {
            if (columns[i].textual && (widest == NULL || columns[i].width >= widest->width))
                widest = &columns[i];
        }
        if (widest == NULL || widest->width <= ED_NARROWEST)
            return 0;
        widest->width--;
    }
    return 1;
}

static int fitting(const char *text, int width)
{
    int length = strnlen(text, width);

    if (text[length] == '\0')
        return length;
    for (int cut = width; cut > width / 3; cut--) {
        if (text[cut] == ' ')
            return cut;
    }
    return width;
}

static void print_row(int row)
{
    int shown[ED_COLUMNS] = {0};
    int more;

    do {
        more = 0;
        for (int i = 0; i < column_count; i++) {
            const char *rest = cells[row][i] + shown[i];
            int width = columns[i].width;
            int length = fitting(rest, width);
            printf("%*.*s|", columns[i].textual ? -width : width, length, rest);
            length += strspn(rest + length, " ");
            shown[i] += length;
            more |= rest[length] != '\0';
        }
        putchar('\n');
    } while (more);
}

static void print_rule(int fill)
{
    for (int i = 0; i < column_count; i++) {
        for (int k = 0; k < columns[i].width; k++)
            putchar(fill);
        putchar('+');
    }
    putchar('\n');
}

int main(void)
{
    char line[128];

    while (fgets(line, sizeof line, stdin) != NULL) {
        if (row_count == ED_ROWS)
            return 3;
        if (!split(line, cells[row_count++]))
            return 4;
    }
    if (row_count < 2)
        return 2;
    for (int i = 0; i < column_count; i++)
        measure(i);
    int fits = shrink();
    for (int row = 0; row < row_count; row++) {
        print_row(row);
        if (row % ED_BAND == 0)
            print_rule(row == 0 ? '=' : '-');
    }
    print_row(row_count);
    return !fits;
}
