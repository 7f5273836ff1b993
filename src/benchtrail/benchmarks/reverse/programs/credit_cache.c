#include <stdio.h>

#define SLOTS ED_SLOTS

static int keys[SLOTS];
static int credit[SLOTS];
static int hand;

static int find_slot(int key)
{
    int slot = SLOTS - 1;
    while (slot >= 0 && keys[slot] != key)
        slot--;
    return slot;
}

static int pick_victim(void)
{
    while (credit[hand] > 0) {
        credit[hand] -= ED_DRAIN;
        hand = (hand + 1) % SLOTS;
    }
    return hand;
}

int main(void)
{
    int key;
    while (scanf("%6d", &key) == 1) {
        if (key <= 0)
            return 3;
        int slot = find_slot(key);
        if (slot >= 0) {
            credit[slot] += ED_REWARD;
        } else {
            slot = pick_victim();
            printf("%s %d\n", ED_EVICTED, keys[slot]);
            keys[slot] = key;
            credit[slot] = key % ED_SPREAD + ED_GRANT;
        }
        printf("%d:%d\n", slot, credit[slot]);
    }
    return 0;
}
