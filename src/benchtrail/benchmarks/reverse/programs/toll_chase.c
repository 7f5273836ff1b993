#include <stdio.h>

#define MAX_NODES ED_MAX_NODES

static int successor[MAX_NODES];
static int visits[MAX_NODES];

static int travel(int node)
{
    int purse = ED_PURSE;
    while (successor[node] != node) {
        int next = successor[node];
        int toll = (next > node + 1 ? ED_UPHILL : ED_DOWNHILL) + visits[next];
        if (toll > purse)
            break;
        purse -= toll;
        visits[next]++;
        node = next;
    }
    printf("%d with %d\n", node, purse);
    return successor[node] == node;
}

int main(void)
{
    int count = 0;
    int target;
    while (scanf("%3d", &target) == 1) {
        if (count == MAX_NODES)
            return 7;
        successor[count++] = target;
    }
    for (int i = 0; i < count; i++)
        if (successor[i] < 0 || successor[i] >= count)
            return 8;
    int arrived = 0;
    for (int i = 0; i < count; i++)
        arrived += travel(i);
    return arrived % 5;
}
