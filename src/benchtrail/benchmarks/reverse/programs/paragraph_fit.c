#include <stdio.h>
#include <string.h>

static char words[ED_MOST][24];
static int count;
static int width;

static int gap_after(int word)
{
    return strchr(ED_STOPS, words[word][strlen(words[word]) - 1]) != NULL ? 2 : 1;
}

static int slack_of(int first, int end)
{
    int slack = first == 0 ? width - ED_INDENT : width;

    for (int i = first; i < end; i++)
        slack -= (int)strlen(words[i]) + (i + 1 < end ? gap_after(i) : 0);
    return slack;
}

static int cost_of(int first, int end)
{
    int slack = slack_of(first, end);

    if (slack < 0)
        return -slack * ED_OVERFULL;
    if (end == count)
        return end - first == 1 ? ED_WIDOW : 0;
    return slack * slack + (strlen(words[end - 1]) <= 2 ? ED_DANGLING : 0);
}

static void print_line(int first, int end)
{
    int spare = slack_of(first, end);

    if (end == count || spare < 0)
        spare = 0;
    printf("%*s%s", first == 0 ? ED_INDENT : 0, "", words[first]);
    for (int i = first + 1; i < end; i++) {
        int extra = spare / (end - i);
        printf("%*s%s", gap_after(i - 1) + extra, "", words[i]);
        spare -= extra;
    }
    putchar('\n');
}

int main(void)
{
    int best[ED_MOST + 1];
    int next[ED_MOST];

    if (scanf("%3d", &width) != 1 || width < ED_NARROWEST)
        return 2;
    while (count < ED_MOST && scanf("%23s", words[count]) == 1 && words[count][0] != '\0')
        count++;
    best[count] = 0;
    for (int first = count - 1; first >= 0; first--) {
        for (int end = count; end > first; end--) {
            int cost = cost_of(first, end) + best[end];
            if (end == count || cost < best[first]) {
                best[first] = cost;
                next[first] = end;
            }
        }
    }
    for (int first = 0; first < count; first = next[first])
        print_line(first, next[first]);
    printf("cost %d\n", best[0]);
    return 0;
}
