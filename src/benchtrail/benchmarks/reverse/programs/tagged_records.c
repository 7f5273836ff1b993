#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

enum type { NUMBER, TEXT, LIST, RECORD, SERIES, FLAGS, RECALL };

struct text {
    int start;
    int length;
};

static const unsigned char tags[] = {ED_TAGS};
static const char flag_names[] = ED_FLAG_NAMES;
static unsigned char data[4096];
static struct text recent[ED_RECENT];
static unsigned texts;
static int position;

static void value(int end, int depth);

static void fail(int status)
{
    printf(" <stopped at %d>\n", position);
    exit(status);
}

static unsigned take(int end)
{
    if (position == end)
        fail(1);
    return data[position++];
}

static uint32_t varint(int end)
{
    uint32_t result = 0;

    for (int i = 0; i < 4; i++) {
        unsigned byte = take(end);
        if (byte < ED_SPLIT)
            return result * ED_SPLIT + byte;
        result = result * (256 - ED_SPLIT) + (byte - ED_SPLIT) + 1;
    }
    fail(2);
    return result;
}

static long signed_varint(int end)
{
    long folded = varint(end);

    return folded & 1 ? -(folded >> 1) - 1 : folded / 2;
}

static int extent(int end)
{
    uint32_t length = varint(end);

    if (length > (uint32_t)(end - position))
        fail(3);
    return position + length;
}

static void print_text(struct text text)
{
    putchar('"');
    for (int i = 0; i < text.length; i++) {
        int c = data[text.start + i];
        if (c < ' ' || c > '~' || c == '"')
            printf("%%%02X", c);
        else
            putchar(c);
    }
    putchar('"');
}

static void read_text(int end)
{
    struct text text = {position, end - position};

    print_text(text);
    if (text.length >= 3)
        recent[texts++ % ED_RECENT] = text;
    position = end;
}

static void read_list(int end, int depth)
{
    putchar('[');
    while (position < end) {
        value(end, depth);
        if (position < end)
            putchar(',');
    }
    putchar(']');
}

static void read_record(int end, int depth)
{
    unsigned field = ED_FIRST_FIELD;

    putchar('{');
    while (position < end) {
        unsigned gap = take(end);
        if (gap == 0)
            fail(4);
        field += gap;
        printf(" %u=", field);
        value(end, depth);
    }
    putchar('}');
}

static void read_series(int end)
{
    long current = ED_ORIGIN;
    long change = 0;

    putchar('(');
    while (position < end) {
        change += signed_varint(end);
        current += change;
        printf("%+ld", current);
    }
    putchar(')');
}

static void read_flags(unsigned bits)
{
    for (const char *name = flag_names; bits != 0; name++) {
        putchar(bits & 1 ? *name : '.');
        bits >>= 1;
    }
}

static void recall(unsigned age)
{
    if (age >= texts || age >= ED_RECENT)
        fail(5);
    print_text(recent[(texts - 1 - age) % ED_RECENT]);
}

static void value(int end, int depth)
{
    unsigned tag = take(end);
    enum type type = NUMBER;

    if (depth > ED_DEEPEST)
        fail(6);
    while (tags[type] != tag) {
        if (type++ == RECALL)
            fail(7);
    }
    switch (type) {
    case NUMBER:
        printf("%ld", signed_varint(end));
        break;
    case TEXT:
        read_text(extent(end));
        break;
    case LIST:
        read_list(extent(end), depth + 1);
        break;
    case RECORD:
        read_record(extent(end), depth + 2);
        break;
    case SERIES:
        read_series(extent(end));
        break;
    case FLAGS:
        read_flags(take(end));
        break;
    case RECALL:
        recall(take(end));
        break;
    }
}

int main(void)
{
    int size = fread(data, 1, sizeof data, stdin);

    while (position < size) {
        value(size, 0);
        putchar('\n');
    }
    return 0;
}
