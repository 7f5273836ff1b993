#include <ctype.h>
#include <stdio.h>
#include <string.h>

static char wheel[] = ED_WHEEL;

static void disturb(int position)
{
    int partner = (position * ED_STRIDE + ED_SHIFT) % 26;
    char held = wheel[position];

    wheel[position] = wheel[partner];
    wheel[partner] = held;
    held = wheel[0];
    memmove(wheel, wheel + 1, ED_SPLIT);
    wheel[ED_SPLIT] = held;
}

static int translate(int letter, int forward)
{
    int position = forward ? letter - 'a' : strchr(wheel, letter) - wheel;
    int result = forward ? wheel[position] : 'a' + position;

    disturb(position);
    return result;
}

int main(void)
{
    int direction = getchar();
    int c;

    if (direction != '>' && direction != '<')
        return 4;
    while ((c = getchar()) != EOF) {
        if (islower(c))
            c = translate(c, direction == '>');
        else if (isupper(c))
            c = toupper(translate(tolower(c), direction == '<'));
        putchar(c);
    }
    return 0;
}
