#include <stdio.h>

#define SEATS ED_SEATS

struct seat {
    unsigned char name;
    long weight;
};

static struct seat seats[SEATS];

static void offer(unsigned char name, long weight)
{
    struct seat *weakest = seats;
    for (struct seat *s = seats; s < seats + SEATS; s++) {
        if (s->name == name) {
            s->weight += weight + ED_LOYALTY;
            return;
        }
        if (s->weight < weakest->weight)
            weakest = s;
    }
    if (weight > weakest->weight) {
        weakest->name = name;
        weakest->weight = weight - weakest->weight / ED_TAX;
        return;
    }
    for (int i = 0; i < SEATS; i++)
        seats[i].weight = seats[i].weight * ED_KEEP / 256;
}

int main(void)
{
    unsigned char name;
    long weight;
    while (scanf(" %c=%4ld", &name, &weight) == 2)
        offer(name, weight + ED_BIAS);
    int empty = 0;
    for (int i = 0; i < SEATS; i++) {
        if (seats[i].name == 0)
            empty++;
        else
            printf("%c %ld\n", seats[i].name, seats[i].weight);
    }
    return empty;
}
