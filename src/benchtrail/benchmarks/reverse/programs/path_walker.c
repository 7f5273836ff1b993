#include <stdio.h>
#include <string.h>

struct path {
    char parts[ED_DEPTH][ED_NAME + 1];
    int depth;
};

static const char *const aliases[] = {ED_ALIASES};
static const char *const targets[] = {ED_TARGETS};
static int hops;

static int walk(struct path *path, const char *text);

static int enter(struct path *path, const char *name)
{
    if (strspn(name, ".") == strlen(name)) {
        path->depth -= (int)strlen(name) - 1;
        return path->depth < 0 ? 1 : 0;
    }
    for (int i = 0; i < 3; i++) {
        if (strcmp(name, aliases[i]) == 0)
            return ++hops > ED_HOPS ? 2 : walk(path, targets[i]);
    }
    if (path->depth == ED_DEPTH)
        return 3;
    if (path->depth == 1 && strcmp(path->parts[0], ED_SEALED) == 0)
        return 4;
    strcpy(path->parts[path->depth++], name);
    return 0;
}

static int walk(struct path *path, const char *text)
{
    if (*text == '/')
        path->depth = 0;
    while (*(text += strspn(text, "/")) != '\0') {
        char name[ED_NAME + 1];
        int length = strcspn(text, "/");
        if (length > ED_NAME)
            return 5;
        sprintf(name, "%.*s", length, text);
        int status = enter(path, name);
        if (status != 0)
            return status;
        text += length;
    }
    return 0;
}

static void show(const struct path *from, const struct path *to)
{
    int shared = 0;

    for (int i = 0; i < to->depth; i++) {
        printf("/%s", to->parts[i]);
        if (shared == i && i < from->depth && strcmp(from->parts[i], to->parts[i]) == 0)
            shared++;
    }
    printf(" up %d down %d\n", from->depth - shared, to->depth - shared);
}

int main(void)
{
    struct path current = {.depth = 0};
    char text[200];
    int status = 0;

    while (scanf("%199s", text) == 1) {
        struct path next = current;
        hops = 0;
        status = walk(&next, text);
        if (status == 0) {
            show(&current, &next);
            current = next;
        } else {
            printf("%s: E%d\n", text, status);
        }
    }
    return status;
}
