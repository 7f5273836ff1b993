#include <stdio.h>

#define FIRST_RULE 256

struct rule {
    int left;
    int right;
};

static int text[ED_CAPACITY];
static int length;
static struct rule rules[ED_RULES];
static int rule_count;
static int recent[ED_RECENT];
static int recent_count;
static unsigned pending;
static int bits_written;

static int is_pair(int position, struct rule pair)
{
    return position + 1 < length && text[position] == pair.left && text[position + 1] == pair.right;
}

static int occurrences(struct rule pair)
{
    int count = 0;
    int from = 0;

    while (from != length) {
        int found = is_pair(from, pair);
        count += found;
        from += 1 + found;
    }
    return count;
}

static int height(int symbol)
{
    if (symbol < FIRST_RULE)
        return 0;
    struct rule rule = rules[symbol - FIRST_RULE];
    int left = height(rule.left);
    int right = height(rule.right);
    return 1 + (left > right ? left : right);
}

static int choose_pair(struct rule *best)
{
    int needed = ED_WORTHWHILE;

    for (int i = 1; i < length; i++) {
        struct rule pair = {text[i - 1], text[i]};
        if (pair.left == ED_BARRIER || height(pair.left) + height(pair.right) > ED_TALLEST)
            continue;
        int count = occurrences(pair);
        if (count >= needed) {
            needed = count + 1;
            *best = pair;
        }
    }
    return needed > ED_WORTHWHILE;
}

static void substitute(struct rule pair, int symbol)
{
    int kept = 0;

    for (int i = 0; i < length; i++) {
        if (is_pair(i, pair)) {
            text[kept++] = symbol;
            i++;
        } else {
            text[kept++] = text[i];
        }
    }
    length = kept;
}

static void put_bits(unsigned value, int count)
{
    while (count-- > 0) {
        pending = pending << 1 | (value >> count & 1);
        if (++bits_written % 5 == 0)
            putchar(ED_DIGITS[pending & 31]);
    }
}

static void put_rank(int rank)
{
    int width = 1;

    while (rank >= 1 << width) {
        rank -= 1 << width++;
        put_bits(1, 1);
    }
    put_bits(rank, width + 1);
}

static void put_symbol(int symbol)
{
    int rank = 0;

    while (rank < recent_count && recent[rank] != symbol)
        rank++;
    if (rank < recent_count) {
        put_rank(rank + 1);
    } else {
        put_rank(0);
        put_bits(symbol ^ ED_MASK, 9);
        if (recent_count < ED_RECENT)
            recent_count++;
        rank = recent_count - 1;
    }
    int target = rank / 3;
    for (; rank > target; rank--)
        recent[rank] = recent[rank - 1];
    recent[target] = symbol;
}

int main(void)
{
    int c;

    while ((c = getchar()) != EOF) {
        if (length == ED_CAPACITY)
            return 5;
        text[length++] = c;
    }
    int original = length;
    while (rule_count < ED_RULES && choose_pair(&rules[rule_count])) {
        substitute(rules[rule_count], FIRST_RULE + rule_count);
        rule_count++;
    }
    put_rank(rule_count);
    for (int i = 0; i < rule_count; i++) {
        put_symbol(rules[i].left);
        put_symbol(rules[i].right);
    }
    for (int i = 0; i < length; i++)
        put_symbol(text[i]);
    put_bits(ED_TRAILER, 9);
    printf("\n%d rules, %d symbols, %d bits saved\n", rule_count, length, original * 8 - bits_written);
    return 0;
}
