#include <ctype.h>
#include <stdio.h>

static const char classes[] = ED_CLASSES;

static unsigned key_of(const unsigned char *word)
{
    unsigned key = 0;
    int previous = 0;
    int kept = 0;

    for (; *word != '\0' && kept < ED_DEPTH; word++) {
        if (!isalpha(*word))
            continue;
        int letter = tolower(*word);
        int group = classes[letter - 'a'] - '0';
        if (letter == ED_SOFT && tolower(word[1]) == ED_SOFTENER)
            group = 7;
        if (group != 0 && group != previous) {
            key = key * ED_RADIX + group;
            kept++;
        }
        previous = group;
    }
    return key;
}

int main(void)
{
    unsigned char word[48];
    unsigned last = 0;
    int echoes = 0;

    while (scanf("%47s", word) == 1) {
        unsigned key = key_of(word);
        printf("%s %u%s\n", word, key, key == last ? " =" : "");
        echoes += key == last;
        last = key;
    }
    return echoes > 2;
}
