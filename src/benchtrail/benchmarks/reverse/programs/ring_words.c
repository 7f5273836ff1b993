#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define RING ED_RING
#define MAX_TOKENS ED_MAX_TOKENS
#define MAX_WORDS ED_MAX_WORDS

struct word {
    const char *name;
    int start;
};

static const char *const builtins[] = {ED_BUILTINS};
static char tokens[MAX_TOKENS][8];
static int token_count;
static struct word words[MAX_WORDS];
static int word_count;
static long ring[RING];
static int base;
static int held;
static int budget = ED_BUDGET;

static void finish(int status)
{
    for (int i = 0; i < held; i++)
        printf("%ld ", ring[(base + i) % RING]);
    printf("| %d\n", budget);
    exit(status);
}

static long take_oldest(void)
{
    long value = ring[base];
    base = (base + 1) % RING;
    held--;
    return value;
}

static void push(long value)
{
    if (held == RING)
        printf("~%ld\n", take_oldest());
    ring[(base + held) % RING] = value % ED_MODULUS;
    held++;
}

static long pop(void)
{
    if (held == 0)
        return ED_FLOOR;
    held--;
    return ring[(base + held) % RING];
}

static bool apply_builtin(const char *name)
{
    size_t index = 0;
    while (strcmp(name, builtins[index]) != 0)
        if (++index == sizeof builtins / sizeof *builtins)
            return false;
    long top = pop();
    switch (index) {
    case 0:
        push(pop() + top * ED_WEIGHT);
        break;
    case 1:
        push(pop() * top - 1);
        break;
    case 2:
        push(top);
        push(-top);
        break;
    case 3:
        push(top);
        push(take_oldest());
        break;
    case 4:
        push(pop() >= top);
        break;
    case 5:
        push(top / ED_RADIX);
        push(top % ED_RADIX);
        break;
    default:
        printf("%ld\n", top);
        break;
    }
    return true;
}

static int define_word(int at)
{
    if (word_count == MAX_WORDS)
        finish(3);
    words[word_count].name = tokens[at] + 1;
    words[word_count].start = at + 1;
    word_count++;
    while (strcmp(tokens[at], ";") != 0)
        if (++at == token_count)
            finish(4);
    return at;
}

static const struct word *look_up(const char *name)
{
    for (int i = word_count - 1; i >= 0; i--)
        if (strcmp(words[i].name, name) == 0)
            return &words[i];
    return NULL;
}

static void run(int at, int depth);

static void evaluate(const char *token, int depth)
{
    char *end;
    long number = strtol(token, &end, 10);
    const struct word *word = look_up(token);
    if (--budget == 0)
        finish(5);
    if (word != NULL) {
        if (depth < ED_DEPTH)
            run(word->start, depth + 1);
    } else if (token[0] == '*') {
        for (long left = labs(pop()) % 5; left > 0; left--)
            evaluate(token + 1, depth);
    } else if (token[0] == '?') {
        if (pop() > 0)
            evaluate(token + 1, depth);
    } else if (*end == '\0') {
        push(number);
    } else if (!apply_builtin(token)) {
        printf("%s?\n", token);
        finish(2);
    }
}

static void run(int at, int depth)
{
    for (; at != token_count && strcmp(tokens[at], ";") != 0; at++) {
        if (tokens[at][0] == ':')
            at = define_word(at);
        else
            evaluate(tokens[at], depth);
    }
}

int main(void)
{
    char token[8];
    while (scanf("%7s", token) == 1) {
        if (token_count == MAX_TOKENS)
            return 6;
        strcpy(tokens[token_count++], token);
    }
    run(0, 0);
    finish(0);
}
