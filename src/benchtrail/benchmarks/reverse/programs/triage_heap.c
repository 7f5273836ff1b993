#include <stdio.h>
#include <string.h>

#define CAPACITY ED_CAPACITY
#define FANOUT ED_FANOUT

struct job {
    int ticket;
    int rank;
    int work;
};

static struct job heap[CAPACITY];
static int size;
static int now;

static void push(struct job job)
{
    int at = size++;
    while (at > 0) {
        int parent = (at - 1) / FANOUT;
        if (heap[parent].rank <= job.rank)
            break;
        heap[at] = heap[parent];
        at = parent;
    }
    heap[at] = job;
}

static struct job pop(void)
{
    struct job first = heap[0];
    int at = 0;
    size--;
    for (;;) {
        int best = size;
        for (int k = 1; k <= FANOUT; k++) {
            int child = at * FANOUT + k;
            if (child >= size)
                break;
            if (heap[child].rank < heap[best].rank)
                best = child;
        }
        heap[at] = heap[best];
        if (best == size)
            return first;
        at = best;
    }
}

static void serve(void)
{
    struct job job = pop();
    if (job.work > ED_SLICE) {
        now += ED_SLICE;
        job.work -= ED_SLICE;
        job.rank += ED_PENALTY;
        push(job);
    } else {
        now += job.work;
        printf("#%d done at %d\n", job.ticket, now);
    }
}

int main(void)
{
    char word[8];
    int ticket = ED_FIRST_TICKET;
    while (scanf("%7s", word) == 1) {
        if (strcmp(word, ED_SERVE) == 0) {
            if (size == 0)
                return 3;
            serve();
            continue;
        }
        struct job job = {.ticket = ticket++};
        if (sscanf(word, "%2d:%3d", &job.rank, &job.work) != 2)
            return 2;
        job.rank += now / ED_AGEING;
        if (size == CAPACITY)
            printf("#%d refused\n", job.ticket);
        else
            push(job);
    }
    for (int i = 0; i < size; i++)
        printf("#%d %d %d\n", heap[i].ticket, heap[i].rank, heap[i].work);
    return 0;
}
