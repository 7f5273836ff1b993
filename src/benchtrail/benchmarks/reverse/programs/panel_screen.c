#include <ctype.h>
#include <stdio.h>
#include <string.h>

#define ROWS ED_ROWS
#define COLUMNS ED_COLUMNS

enum state { GROUND, FIRST, SECOND };
enum command { PLACE, UP, RIGHT, ERASE, DELETE, REGION, VIDEO, SWAP, REPEAT };

struct cursor {
    int row;
    int column;
};

static const char commands[] = ED_COMMANDS;
static char screen[ROWS][COLUMNS];
static struct cursor cursor;
static struct cursor saved;
static int top;
static int bottom = ROWS - 1;
static int reverse;
static int last_glyph = ED_BLANK;
static int scrolls;

static int limit(int value, int high)
{
    value = value < 0 ? 0 : value;
    return value > high ? high : value;
}

static void line_feed(void)
{
    if (cursor.row != bottom) {
        cursor.row = limit(cursor.row + 1, ROWS - 1);
        return;
    }
    for (int row = top; row != bottom; row++)
        memcpy(screen[row], screen[row + 1], sizeof screen[row]);
    memset(screen[bottom], ED_BLANK, sizeof screen[bottom]);
    scrolls++;
}

static void put_glyph(int c)
{
    if (cursor.column == COLUMNS) {
        cursor.column = ED_HANG;
        line_feed();
    }
    screen[cursor.row][cursor.column++] = reverse ? toupper(c) : c;
    last_glyph = c;
}

static void erase(int mode)
{
    int from = mode & 1 ? 0 : cursor.column;
    int to = mode & 2 ? cursor.column : COLUMNS;

    memset(screen[cursor.row] + from, ED_BLANK, to - from);
}

static void delete_glyphs(int count)
{
    char *line = screen[cursor.row];

    for (int i = cursor.column; i != COLUMNS; i++)
        line[i] = i + count < COLUMNS ? line[i + count] : ED_BLANK;
}

static int execute(int letter, int first, int second)
{
    const char *found = strchr(commands, letter);
    int count = first == 0 ? 1 : first;
    struct cursor before = cursor;

    if (found == NULL)
        return 0;
    switch (found - commands) {
    case PLACE:
        cursor.row = limit(first - 1, ROWS - 1);
        cursor.column = limit(second - 1, COLUMNS - 1);
        break;
    case UP:
        cursor.row = limit(cursor.row - count, cursor.row);
        break;
    case RIGHT:
        cursor.column = limit(cursor.column + count, COLUMNS - 1);
        break;
    case ERASE:
        erase(first);
        break;
    case DELETE:
        delete_glyphs(count);
        break;
    case REGION:
        if (first >= second || second >= ROWS)
            return 0;
        top = first;
        bottom = second;
        cursor = (struct cursor){top, 0};
        break;
    case VIDEO:
        reverse = first == ED_REVERSE;
        break;
    case SWAP:
        cursor = saved;
        saved = before;
        break;
    case REPEAT:
        while (count-- > 0)
            put_glyph(last_glyph);
        break;
    }
    return 1;
}

static void plain(int c)
{
    if (c == '\n')
        line_feed();
    else if (c == '\r')
        cursor.column = 0;
    else if (c == '\b')
        cursor.column -= cursor.column > 0;
    else if (isprint(c))
        put_glyph(c);
}

int main(void)
{
    enum state state = GROUND;
    int first = 0;
    int second = first;
    int ignored = 0;
    int c;

    memset(screen, ED_BLANK, sizeof screen);
    while ((c = getchar()) != EOF) {
        if (c == ED_INTRODUCER) {
            state = FIRST;
            first = second = 0;
        } else if (state == GROUND) {
            plain(c);
        } else if (isdigit(c)) {
            int *argument = state == FIRST ? &first : &second;
            *argument = (*argument * 10 + c - '0') % 100;
        } else if (c == ';' && state == FIRST) {
            state = SECOND;
        } else {
            ignored += !execute(c, first, second);
            state = GROUND;
        }
    }
    for (int row = 0; row < ROWS; row++)
        printf("%.*s\n", COLUMNS, screen[row]);
    printf("%d,%d scrolled %d ignored %d\n", cursor.row, cursor.column, scrolls, ignored);
    return state;
}
