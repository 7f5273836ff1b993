#include <stdbool.h>
#include <stdio.h>

#define POOL ED_POOL

struct node {
    struct node *child[2];
    unsigned priority;
    int length;
    int colour;
    int total;
    int tint;
    bool flipped;
};

static struct node pool[POOL];
static int allocated;
static unsigned state = ED_SEED;

static int total_of(const struct node *node)
{
    return node == NULL ? 0 : node->total;
}

static struct node *refresh(struct node *node)
{
    node->total = total_of(node->child[0]) + node->length + total_of(node->child[1]);
    return node;
}

static struct node *create(int length, int colour)
{
    struct node *node = &pool[allocated++];
    state = (state * ED_MULTIPLIER + length) % 65521;
    node->priority = state % ED_RANKS;
    node->length = length;
    node->colour = colour;
    return refresh(node);
}

static void mark(struct node *node, bool flipped, int tint)
{
    if (node == NULL)
        return;
    node->flipped ^= flipped;
    node->tint += tint;
}

static void settle(struct node *node)
{
    if (node->flipped) {
        struct node *left = node->child[0];
        node->child[0] = node->child[1];
        node->child[1] = left;
    }
    node->colour = (node->colour + node->tint) % ED_COLOURS;
    for (int side = 0; side < 2; side++)
        mark(node->child[side], node->flipped, node->tint);
    node->flipped = false;
    node->tint = 0;
}

static struct node *join(struct node *left, struct node *right)
{
    if (left == NULL)
        return right;
    if (right == NULL)
        return left;
    if (left->priority > right->priority) {
        settle(left);
        left->child[1] = join(left->child[1], right);
        return refresh(left);
    }
    settle(right);
    right->child[0] = join(left, right->child[0]);
    return refresh(right);
}

static struct node *cut(struct node *node, int position, struct node **rest)
{
    if (node == NULL) {
        *rest = NULL;
        return NULL;
    }
    settle(node);
    int inside = position - total_of(node->child[0]);
    if (inside <= 0) {
        struct node *front = cut(node->child[0], position, &node->child[0]);
        *rest = refresh(node);
        return front;
    }
    if (inside >= node->length) {
        node->child[1] = cut(node->child[1], inside - node->length, rest);
    } else {
        *rest = join(create(node->length - inside, node->colour), node->child[1]);
        node->child[1] = NULL;
        node->length = inside;
    }
    return refresh(node);
}

static void print(struct node *node)
{
    if (node == NULL)
        return;
    settle(node);
    putchar('(');
    print(node->child[0]);
    printf("%d%c", node->length, 'a' + node->colour);
    print(node->child[1]);
    putchar(')');
}

static struct node *edit(struct node *root, char verb, int start, int length)
{
    struct node *middle, *back;
    struct node *front = cut(root, start, &back);
    if (verb == ED_INSERT)
        return join(join(front, create(length, start % ED_COLOURS)), back);
    middle = cut(back, length, &back);
    if (verb == ED_REVERSE) {
        mark(middle, true, 0);
    } else if (verb == ED_TINT) {
        mark(middle, false, length + ED_SHADE);
    } else if (verb == ED_HOIST) {
        return join(middle, join(front, back));
    } else {
        print(middle);
        printf(" is %d long\n", total_of(middle));
        middle = NULL;
    }
    return join(join(front, middle), back);
}

int main(void)
{
    struct node *root = NULL;
    int status = 0;
    int start, length;
    char verb;
    while (status == 0 && scanf(" %c[%4d:%3d]", &verb, &start, &length) == 3) {
        if (start < 0 || length < 1)
            status = 2;
        else if (allocated + 2 > POOL)
            status = 3;
        else
            root = edit(root, verb, start, length);
    }
    print(root);
    printf("\n%d long, %d used\n", total_of(root), allocated);
    return status;
}
