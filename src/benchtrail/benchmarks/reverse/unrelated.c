#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SEATS 24

struct guest {
    char name[16];
    int party;
};

static struct guest guests[SEATS];
static int count;

static int find_guest(const char *name)
{
    for (int i = 0; i < count; i++) {
        if (strcmp(guests[i].name, name) == 0)
            return i;
    }
    return -1;
}

static int seats_taken(void)
{
    int total = 0;

    for (int i = 0; i < count; i++)
        total += guests[i].party;
    return total;
}

static int book(const char *name, int party)
{
    if (party < 1 || find_guest(name) >= 0)
        return 1;
    if (seats_taken() + party > SEATS)
        return 2;
    strcpy(guests[count].name, name);
    guests[count++].party = party;
    return 0;
}

static void cancel(const char *name)
{
    int at = find_guest(name);

    if (at < 0) {
        printf("no booking for %s\n", name);
        return;
    }
    guests[at] = guests[--count];
}

int main(void)
{
    char name[16];
    int party;
    int refused = 0;

    while (scanf("%15s %4d", name, &party) == 2) {
        if (party == 0) {
            cancel(name);
        } else if (book(name, party) != 0) {
            printf("refused %s\n", name);
            refused++;
        }
    }
    for (int i = 0; i < count; i++)
        printf("%-16s %d\n", guests[i].name, guests[i].party);
    printf("%d seats free\n", SEATS - seats_taken());
    return refused > 0;
}
