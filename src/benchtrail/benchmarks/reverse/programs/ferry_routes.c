#include <stdbool.h>
#include <stdio.h>
#include <string.h>

#define MAX_PORTS ED_MAX_PORTS
#define MAX_FERRIES ED_MAX_FERRIES
#define COMPANIES 3

struct ferry {
    int from;
    int to;
    unsigned company;
    int period;
    int duration;
};

struct label {
    bool reached;
    bool settled;
    int port;
    int time;
    int fare;
    const struct ferry *ferry;
    const struct label *previous;
};

static const int fares[COMPANIES] = {ED_FARES};
static char ports[MAX_PORTS][8];
static int port_count;
static struct ferry ferries[MAX_FERRIES];
static int ferry_count;
static struct label labels[MAX_FERRIES + 1];

static int read_port(void)
{
    char name[8];
    if (scanf(" %7[a-z]", name) != 1)
        return MAX_PORTS;
    for (int i = 0; i < port_count; i++)
        if (strcmp(ports[i], name) == 0)
            return i;
    if (port_count == MAX_PORTS)
        return MAX_PORTS;
    strcpy(ports[port_count], name);
    return port_count++;
}

static int add_ferry(int from, int to)
{
    struct ferry ferry = {.from = from, .to = to};
    if (scanf("%2u every %3d takes %3d", &ferry.company, &ferry.period, &ferry.duration) != 3)
        return 3;
    if (ferry.company >= COMPANIES || ferry.period < 1 || ferry.duration < 0)
        return 4;
    if (ferry_count == MAX_FERRIES)
        return 5;
    ferries[ferry_count++] = ferry;
    return 0;
}

static int arrival(const struct ferry *ferry, int ready)
{
    int late = (ready + ferry->from * ED_STAGGER) % ferry->period;
    int departure = late == 0 ? ready : ready + ferry->period - late;
    int tide = departure % ED_TIDE;
    if (tide < ED_EBB)
        departure += ED_EBB - tide / 2;
    return departure + ferry->duration;
}

static bool better(const struct label *a, const struct label *b)
{
    return a->time * ED_HURRY + a->fare < b->time * ED_HURRY + b->fare;
}

static void expand(const struct label *label)
{
    for (int i = 0; i < ferry_count; i++) {
        const struct ferry *ferry = &ferries[i];
        if (ferry->from != label->port || labels[i].settled)
            continue;
        struct label next = {.reached = true, .port = ferry->to, .ferry = ferry, .previous = label};
        int ready = label->time;
        int fare = fares[ferry->company] + ferry->duration / 4;
        if (label->ferry != NULL) {
            if (label->ferry->company == ferry->company)
                fare /= 2;
            else
                ready += ED_CHANGE;
        }
        next.time = arrival(ferry, ready);
        next.fare = label->fare + fare;
        if (!labels[i].reached || better(&next, &labels[i]))
            labels[i] = next;
    }
}

static struct label *best_open(void)
{
    struct label *best = NULL;
    for (int i = 0; i <= ferry_count; i++) {
        struct label *label = &labels[i];
        if (label->reached && !label->settled && (best == NULL || better(label, best)))
            best = label;
    }
    return best;
}

static void print_route(const struct label *label)
{
    if (label->previous != NULL) {
        print_route(label->previous);
        printf(" -%u- ", label->ferry->company);
    }
    printf("%s %d:%02d", ports[label->port], label->time / 60, label->time % 60);
}

static int plan(int from, int to)
{
    int start;
    if (scanf(" at %4d", &start) != 1 || start < 0)
        return 6;
    memset(labels, 0, sizeof labels);
    labels[ferry_count] = (struct label){.reached = true, .port = from, .time = start};
    int examined = 0;
    struct label *label;
    while ((label = best_open()) != NULL && label->port != to) {
        label->settled = true;
        expand(label);
        examined++;
    }
    if (label == NULL) {
        printf("%s", ED_STRANDED);
    } else {
        print_route(label);
        printf(" for %d", label->fare);
    }
    printf(" (%d)\n", examined);
    return 0;
}

int main(void)
{
    char verb[8];
    while (scanf("%7s", verb) == 1) {
        int from = read_port();
        int to = read_port();
        if (from == MAX_PORTS || to == MAX_PORTS)
            return 2;
        int status = strcmp(verb, "line") == 0 ? add_ferry(from, to) : plan(from, to);
        if (status != 0)
            return status;
    }
    printf("%d ports, %d lines\n", port_count, ferry_count);
    return 0;
}
