#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SYMBOLS 12
#define TOP 100000000L
#define UNIT (TOP / 10)

struct model {
    int counts[SYMBOLS];
};

static const char alphabet[] = ED_ALPHABET;
static const struct model prior = {{ED_PRIOR}};
static struct model models[ED_CONTEXTS];
static int context;
static long low;
static long range = TOP;
static long code;
static int decoding;
static int padding;

static int below(int symbol)
{
    int sum = 0;

    for (int i = 0; i < symbol; i++)
        sum += models[context].counts[i];
    return sum;
}

static void learn(int symbol)
{
    int *counts = models[context].counts;

    counts[symbol] += ED_REWARD;
    if (below(SYMBOLS) > ED_CEILING) {
        for (int i = 0; i != SYMBOLS; i++)
            counts[i] -= counts[i] / 3;
    }
    context = (context * 2 + symbol) % ED_CONTEXTS;
}

static int next_digit(void)
{
    int c = getchar();

    if (c == EOF) {
        if (++padding > ED_PADDING) {
            puts(" (cut)");
            exit(3);
        }
        return 5;
    }
    if (!isdigit(c)) {
        puts(" (not a digit)");
        exit(4);
    }
    return c - '0';
}

static void shift(void)
{
    if (decoding)
        code = code % UNIT * 10 + next_digit();
    else
        putchar('0' + low / UNIT);
    low = low % UNIT * 10;
    range *= 10;
}

static void narrow(int symbol)
{
    range /= below(SYMBOLS);
    low += range * below(symbol);
    range *= models[context].counts[symbol];
    for (;;) {
        long room = UNIT - low % UNIT;
        if (range > room) {
            if (range >> 16 != 0)
                break;
            range = room;
        }
        shift();
    }
    learn(symbol);
}

static int encode(void)
{
    int skipped = 0;
    int c;

    while ((c = getchar()) != EOF) {
        const char *found = memchr(alphabet, tolower(c), strlen(alphabet));
        if (found == NULL)
            skipped++;
        else
            narrow(found - alphabet + 1);
    }
    narrow(0);
    printf("%08ld\n", low + range / 2);
    return skipped > 0;
}

static int decode(void)
{
    for (int i = 0; i < 8; i++)
        code = code * 10 + next_digit();
    for (;;) {
        long target = (code - low) / (range / below(SYMBOLS));
        int symbol = 0;
        if (code < low || target >= below(SYMBOLS)) {
            puts(" (outside)");
            return 5;
        }
        while (below(symbol + 1) <= target)
            symbol++;
        if (symbol == 0)
            break;
        putchar(alphabet[symbol - 1]);
        narrow(symbol);
    }
    printf(" (end, %ld)\n", code - low);
    return 0;
}

int main(void)
{
    int mode = getchar();

    for (int i = ED_CONTEXTS; i-- > 0;)
        models[i] = prior;
    decoding = mode == ED_DECODE;
    if (decoding)
        return decode();
    return mode == ED_ENCODE ? encode() : 2;
}
