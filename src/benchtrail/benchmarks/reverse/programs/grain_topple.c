#include <stdio.h>

#define NODES ED_NODES
#define MAX_ARCS ED_MAX_ARCS

struct arc {
    int from;
    int to;
};

static struct arc arcs[MAX_ARCS];
static int arc_count;
static int degree[NODES];
static int grains[NODES];
static int topples[NODES];

static int excess(int node)
{
    return grains[node] - degree[node] * ED_SHARE - ED_MARGIN;
}

static int most_loaded(void)
{
    int worst = 0;
    for (int node = NODES - 1; node > 0; node--)
        if (excess(node) >= excess(worst))
            worst = node;
    return worst;
}

static void topple(int node)
{
    for (int i = 0; i < arc_count; i++)
        if (arcs[i].from == node)
            grains[arcs[i].to] += ED_SHARE;
    grains[node] -= degree[node] * ED_SHARE;
    topples[node]++;
    grains[node] -= topples[node] % ED_RHYTHM + 1;
}

static int settle(void)
{
    for (int steps = 0; steps < ED_PATIENCE; steps++) {
        int node = most_loaded();
        if (excess(node) <= 0) {
            printf("calm after %d\n", steps);
            return 0;
        }
        topple(node);
    }
    puts(ED_RESTLESS);
    return 1;
}

int main(void)
{
    int restless = 0;
    unsigned node, other;
    char sign;
    while (scanf("%2u%c%3u", &node, &sign, &other) == 3) {
        if (node >= NODES)
            return 7;
        if (sign == '*') {
            grains[node] += other % 128;
            restless += settle();
        } else if (sign != '>' || other >= NODES) {
            return 8;
        } else if (arc_count == MAX_ARCS) {
            return 9;
        } else {
            arcs[arc_count++] = (struct arc){(int)node, (int)other};
            degree[node]++;
        }
    }
    for (int i = 0; i < NODES; i++)
        printf("%d(%d) ", grains[i], topples[i]);
    putchar('\n');
    return restless % 6;
}
