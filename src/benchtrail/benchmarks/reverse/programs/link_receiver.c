#include <stdio.h>
#include <string.h>

#define MODULUS ED_MODULUS
#define WINDOW ED_WINDOW

enum phase { CLOSED, GREETED, OPEN, DRAINING };

struct link {
    enum phase phase;
    int expected;
    int cookie;
    int final;
    int unanswered;
    int silence;
    int strikes;
    char held[WINDOW];
};

static const char *const verbs[] = {ED_VERBS};
static int delivered;

static int distance(const struct link *link, int sequence)
{
    return (sequence - link->expected + MODULUS) % MODULUS;
}

static void close_link(struct link *link, const char *reason)
{
    printf("closed: %s\n", reason);
    memset(link, 0, sizeof *link);
}

static void strike(struct link *link, int weight)
{
    link->strikes += weight;
    printf("strike %d\n", link->strikes);
    if (link->strikes > ED_STRIKES)
        close_link(link, "abuse");
}

static void answer(struct link *link)
{
    unsigned map = 0;

    for (int i = WINDOW - 1; i > 0; i--)
        map = map << 1 | (link->held[i] != '\0');
    printf("want %d map %x\n", link->expected, map);
    link->unanswered = 0;
}

static void release(struct link *link)
{
    while (link->held[0] != '\0') {
        printf("got %c\n", link->held[0]);
        memmove(link->held, link->held + 1, WINDOW - 1);
        link->held[WINDOW - 1] = '\0';
        link->expected = (link->expected + 1) % MODULUS;
        link->unanswered++;
        delivered++;
        if (link->phase == DRAINING && link->expected == link->final)
            close_link(link, "done");
    }
}

static void on_hello(struct link *link, int sequence)
{
    if (link->phase >= OPEN) {
        strike(link, 3);
        return;
    }
    link->phase = GREETED;
    link->expected = sequence;
    link->cookie = (sequence * ED_COOKIE_FACTOR + ED_COOKIE_SALT) % MODULUS;
    printf("cookie %d\n", link->cookie);
}

static void on_confirm(struct link *link, int cookie)
{
    if (link->phase == GREETED && cookie == link->cookie) {
        link->phase = OPEN;
        answer(link);
    } else {
        strike(link, 2);
    }
}

static void on_data(struct link *link, int sequence, char payload)
{
    int ahead = distance(link, sequence);

    if (ahead >= MODULUS - WINDOW) {
        answer(link);
    } else if (ahead >= WINDOW) {
        strike(link, 1);
    } else if (link->held[ahead] != '\0' && link->held[ahead] != payload) {
        close_link(link, "conflict");
    } else {
        link->held[ahead] = payload;
        release(link);
        if (ahead > 0 || link->unanswered >= ED_BATCH)
            answer(link);
    }
}

static void on_finish(struct link *link, int sequence)
{
    if (sequence == link->expected) {
        close_link(link, "done");
    } else {
        link->phase = DRAINING;
        link->final = sequence;
        answer(link);
    }
}

static void on_wait(struct link *link, int ticks)
{
    link->silence += ticks;
    if (link->silence > (link->phase == OPEN ? ED_LONG_WAIT : ED_SHORT_WAIT))
        close_link(link, "timeout");
    else if (link->unanswered > 0)
        answer(link);
}

int main(void)
{
    struct link link = {.phase = CLOSED};
    char verb[8];
    char payload;
    int number;

    while (scanf("%7s %4d", verb, &number) == 2) {
        if (number < 0 || number >= MODULUS)
            return 8;
        if (strcmp(verb, verbs[0]) == 0) {
            on_wait(&link, number);
            continue;
        }
        link.silence = 0;
        if (strcmp(verb, verbs[1]) == 0)
            on_hello(&link, number);
        else if (strcmp(verb, verbs[2]) == 0)
            on_confirm(&link, number);
        else if (link.phase < OPEN)
            return 7;
        else if (strcmp(verb, verbs[3]) == 0)
            on_finish(&link, number);
        else if (strcmp(verb, verbs[4]) == 0 && scanf(" %c", &payload) == 1)
            on_data(&link, number, payload);
        else
            return 6;
    }
    printf("%d delivered\n", delivered);
    return link.phase;
}
