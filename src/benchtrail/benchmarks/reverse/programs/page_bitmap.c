#include <stdint.h>
#include <stdio.h>

static const uint64_t bad_pages = ED_BAD_PAGES;
static uint64_t used;
static uint64_t heads;

static int population(uint64_t bits)
{
    int count = 0;
    for (; bits != 0; bits &= bits - 1)
        count++;
    return count;
}

static uint64_t run_starts(uint64_t vacant, int length)
{
    while (length > 1) {
        int half = length / 2;
        vacant &= vacant >> half;
        length -= half;
    }
    return vacant;
}

static void claim(int length)
{
    uint64_t starts = run_starts(~(used | bad_pages), length);
    if (length >= ED_LARGE)
        starts &= 0x1111111111111111ull << ED_PHASE;
    if (starts == 0) {
        printf("%s, %d taken\n", ED_FULL, population(used));
        return;
    }
    if (length % 2 == 0)
        while (starts & (starts - 1))
            starts &= starts - 1;
    uint64_t head = starts & -starts;
    heads |= head;
    used |= (head << length) - head;
    printf("at %d\n", population(head - 1));
}

static int release(unsigned page)
{
    uint64_t head = 1ull << page % 64;
    uint64_t later = heads & -head;
    if (later == 0)
        return 1;
    head = later & -later;
    heads -= head;
    uint64_t body = used & ~heads;
    uint64_t run = body & ~(body + head);
    used -= run;
    printf("freed %d\n", population(run));
    return 0;
}

int main(void)
{
    int misses = 0;
    unsigned amount;
    char verb;
    while (scanf("%3u%c", &amount, &verb) == 2) {
        if (verb == ED_RELEASE) {
            misses += release(amount);
        } else if (verb == ED_CLAIM && amount >= 1 && amount <= ED_LONGEST) {
            claim((int)amount);
        } else {
            return 7;
        }
    }
    printf("%016llx %016llx\n", (unsigned long long)used, (unsigned long long)heads);
    return misses % 4;
}
