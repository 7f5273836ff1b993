#include <stdint.h>
#include <stdio.h>
#include <string.h>

static const uint32_t level_keys[] = {ED_LEVEL_KEYS};
static uint32_t leaves[ED_CAPACITY];
static int leaf_count;

static uint32_t scramble(uint32_t value)
{
    value *= ED_MULTIPLIER;
    return value ^ value >> ED_FOLD;
}

static uint32_t hash_leaf(const char *word)
{
    uint32_t hash = ED_LEAF_SEED;

    for (; *word != '\0'; word++)
        hash = scramble(hash + (unsigned char)*word);
    return hash;
}

static uint32_t join(uint32_t left, uint32_t right, int level)
{
    return scramble(scramble(left ^ level_keys[level % 3]) - (right << 7 | right >> 25));
}

static uint32_t subtree(int first, int level)
{
    if (level == 0)
        return leaves[first];
    level--;
    return join(subtree(first, level), subtree(first + (1 << level), level), level);
}

static int peak_level(int index, int size)
{
    int level = 0;

    for (int differing = index ^ size; differing > 1; differing >>= 1)
        level++;
    return level;
}

static uint32_t root(int size)
{
    uint32_t bag = size;

    for (int first = 0; first < size;) {
        int level = peak_level(first, size);
        bag = join(subtree(first, level), bag, level + 1);
        first += 1 << level;
    }
    return bag;
}

static int append(void)
{
    char word[32];

    if (scanf("%31s", word) != 1)
        return 1;
    if (leaf_count == ED_CAPACITY)
        return 2;
    leaves[leaf_count++] = hash_leaf(word);
    if (leaf_count % ED_CHECKPOINT == 0)
        printf("checkpoint %08x\n", root(leaf_count));
    return 0;
}

static int prove(int index)
{
    int top = peak_level(index, leaf_count);

    printf("%08x", leaves[index]);
    for (int level = 0; level < top; level++) {
        int sibling = (index >> level ^ 1) << level;
        printf(" %c%08x", index >> level & 1 ? '<' : '>', subtree(sibling, level));
    }
    putchar('\n');
    return 0;
}

static int verify(int index)
{
    int top = peak_level(index, leaf_count);
    char word[32];
    unsigned sibling;

    if (scanf("%31s", word) != 1)
        return 3;
    uint32_t hash = hash_leaf(word);
    for (int level = 0; level < top; level++) {
        if (scanf("%8x", &sibling) != 1)
            return 4;
        hash = index >> level & 1 ? join(sibling, hash, level) : join(hash, sibling, level);
    }
    printf("%08x %s\n", hash, hash == subtree(index >> top << top, top) ? "holds" : "forged");
    return 0;
}

static int rewind_to(int index)
{
    if (leaf_count - index > ED_UNDO)
        return 5;
    printf("dropped %08x\n", root(leaf_count) ^ root(index));
    leaf_count = index;
    return 0;
}

static int dispatch(char command)
{
    int index;

    if (command == ED_COMMANDS[0])
        return append();
    if (scanf("%4d", &index) != 1)
        return 6;
    if (index < 0)
        index += leaf_count;
    if (index < 0 || index >= leaf_count)
        return 7;
    if (command == ED_COMMANDS[1])
        return prove(index);
    if (command == ED_COMMANDS[2])
        return verify(index);
    return command == ED_COMMANDS[3] ? rewind_to(index) : 8;
}

int main(void)
{
    int status = 0;
    char command;

    while (status == 0 && scanf(" %c", &command) == 1)
        status = dispatch(command);
    printf("%d leaves, root %08x\n", leaf_count, root(leaf_count));
    return status;
}
