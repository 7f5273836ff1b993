#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

#define LEVELS 3
#define KEYS ED_KEYS

enum kind { VALUE, DELTA, TOMBSTONE };

struct entry {
    unsigned key;
    enum kind kind;
    long amount;
};

struct run {
    struct entry entries[KEYS];
    int count;
    uint32_t filter;
};

static const int limits[LEVELS] = {ED_LIMITS};
static struct run levels[LEVELS];
static long moved;

static uint32_t signature(unsigned key)
{
    unsigned mixed = key * ED_MIXER;
    return 1u << (mixed >> 3) % 32 | 1u << mixed % 29;
}

static struct entry combine(struct entry newer, struct entry older)
{
    if (newer.kind != DELTA)
        return newer;
    if (older.kind == TOMBSTONE) {
        newer.kind = VALUE;
        newer.amount -= ED_REVIVAL;
    } else {
        newer.kind = older.kind;
        newer.amount += older.amount;
    }
    return newer;
}

static void merge(const struct run *newer, int level)
{
    struct run older = levels[level];
    struct run *out = &levels[level];
    int i = 0;
    int j = 0;
    out->count = 0;
    out->filter = 0;
    while (i < newer->count || j < older.count) {
        struct entry entry;
        if (i == newer->count || (j < older.count && older.entries[j].key < newer->entries[i].key)) {
            entry = older.entries[j++];
        } else {
            entry = newer->entries[i++];
            if (j < older.count && older.entries[j].key == entry.key)
                entry = combine(entry, older.entries[j++]);
        }
        moved += level + 1;
        if (entry.kind == TOMBSTONE && level == LEVELS - 1)
            continue;
        out->entries[out->count++] = entry;
        out->filter |= signature(entry.key);
    }
}

static bool record(unsigned key, enum kind kind, long amount)
{
    struct run single = {.entries = {{key, kind, amount}}, .count = 1};
    merge(&single, 0);
    for (int level = 0; levels[level].count > limits[level]; level++) {
        if (level == LEVELS - 1)
            return false;
        merge(&levels[level], level + 1);
        levels[level].count = 0;
        levels[level].filter = 0;
    }
    return true;
}

static const struct entry *search(const struct run *run, unsigned key, int *probes)
{
    int low = 0;
    int high = run->count;
    if (signature(key) & ~run->filter)
        return NULL;
    while (low < high) {
        int middle = low + (high - low) / 3;
        const struct entry *entry = &run->entries[middle];
        ++*probes;
        if (entry->key < key)
            low = middle + 1;
        else if (entry->key > key)
            high = middle;
        else
            return entry;
    }
    return NULL;
}

static void query(unsigned key)
{
    struct entry result = {key, DELTA, ED_DEFAULT};
    int probes = 0;
    for (int level = 0; level < LEVELS && result.kind == DELTA; level++) {
        const struct entry *entry = search(&levels[level], key, &probes);
        if (entry != NULL)
            result = combine(result, *entry);
    }
    printf("%ld%s in %d\n", result.amount, result.kind == VALUE ? "" : "?", probes);
}

static void dump(void)
{
    for (int level = 0; level < LEVELS; level++) {
        const struct run *run = &levels[level];
        printf("L%d %08x", level, run->filter);
        for (int i = 0; i < run->count; i++)
            printf(" %u%c%ld", run->entries[i].key, "=+!"[run->entries[i].kind], run->entries[i].amount);
        putchar('\n');
    }
    printf("%s %ld\n", ED_MOVED, moved);
}

int main(void)
{
    unsigned key;
    char verb;
    while (scanf(" k%3u%c", &key, &verb) == 2) {
        long amount = 0;
        enum kind kind = TOMBSTONE;
        if (key >= KEYS)
            return 2;
        if (verb == '?') {
            query(key);
            continue;
        }
        if (verb == '=')
            kind = VALUE;
        else if (verb == '+')
            kind = DELTA;
        else if (verb != '!')
            return 3;
        if (kind != TOMBSTONE && scanf("%6ld", &amount) != 1)
            return 4;
        if (!record(key, kind, amount)) {
            dump();
            return 5;
        }
    }
    dump();
    return 0;
}
