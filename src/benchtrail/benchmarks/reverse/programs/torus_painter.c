#include <stdio.h>

#define WIDTH ED_WIDTH
#define HEIGHT ED_HEIGHT

static const char shades[] = ED_SHADES;
static int canvas[HEIGHT][WIDTH];
static int x, y;
static int dx = 1;
static int dy;
static int fuel = ED_FUEL;

static void turn(int clockwise)
{
    int old = dx;
    dx = clockwise ? -dy : dy;
    dy = clockwise ? old : -old;
}

static void advance(void)
{
    canvas[y][x] = (canvas[y][x] + 1) % 4;
    x += dx;
    if (x < 0 || x >= WIDTH) {
        x -= dx * WIDTH;
        y += ED_TWIST;
    }
    y = (y + dy + HEIGHT) % HEIGHT;
}

static const char *perform(const char *script, int depth)
{
    for (; *script != '\0' && *script != ')'; script++) {
        if (fuel == 0)
            return NULL;
        fuel--;
        if (*script == ED_FORWARD) {
            advance();
        } else if (*script == ED_TURN) {
            turn(0);
        } else if (*script == '?') {
            turn(canvas[y][x] >= 2);
        } else if (*script >= '2' && *script <= '9' && depth < ED_DEPTH) {
            const char *body = script + 1;
            for (int left = *script - '0'; left > 0; left--) {
                script = perform(body, depth + 1);
                if (script == NULL || *script != ')')
                    return NULL;
            }
        } else {
            return NULL;
        }
    }
    return script;
}

static void draw(void)
{
    for (int row = 0; row < HEIGHT; row++) {
        for (int column = 0; column < WIDTH; column++)
            putchar(shades[canvas[row][column]]);
        putchar('\n');
    }
    printf("%d,%d with %d\n", x, y, fuel);
}

int main(void)
{
    char script[256];
    if (scanf("%255s", script) != 1)
        return 3;
    const char *end = perform(script, 0);
    draw();
    if (end == NULL)
        return 2;
    return *end == ')';
}
