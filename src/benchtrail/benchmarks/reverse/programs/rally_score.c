#include <stdio.h>

struct match {
    int points[2];
    int games[2];
    int server;
    int serves;
    int faults;
    int streak;
    int last_winner;
};

static const char *const sides[] = {ED_SIDES};

static int game_over(const struct match *match, int side)
{
    int own = match->points[side];

    if (own >= ED_CAP)
        return 1;
    return own >= ED_TARGET && own - match->points[!side] >= 2;
}

static void pass_serve(struct match *match)
{
    int close = match->points[0] + match->points[1] > ED_TARGET + 3;

    if (++match->serves >= (close ? 1 : ED_SERVES)) {
        match->server ^= 1;
        match->serves = 0;
    }
}

static void award(struct match *match, int side)
{
    match->streak = side == match->last_winner ? match->streak + 1 : 1;
    match->last_winner = side;
    match->points[side] += match->streak == ED_STREAK ? 2 : 1;
    match->faults = 0;
    pass_serve(match);
    if (game_over(match, side)) {
        printf("%s %d-%d\n", sides[side], match->points[0], match->points[1]);
        match->games[side]++;
        match->points[0] = 0;
        match->points[1] = side == 0 ? ED_HEAD_START : 0;
        match->server = !side;
        match->serves = 0;
    }
}

int main(void)
{
    struct match match = {.last_winner = 1};
    int c;

    while ((c = getchar()) != EOF) {
        if (c == 'a' || c == 'b') {
            award(&match, c - 'a');
        } else if (c == 's') {
            award(&match, match.server);
        } else if (c == 'f') {
            if (++match.faults == 2)
                award(&match, !match.server);
        } else if (c == '?') {
            printf("%d-%d, %s to serve\n", match.points[0], match.points[1], sides[match.server]);
        }
        if (match.games[match.last_winner] == ED_GAMES) {
            printf("match %d-%d\n", match.games[0], match.games[1]);
            return 1 + match.last_winner;
        }
    }
    printf("suspended at %d-%d\n", match.points[0], match.points[1]);
    return 0;
}
