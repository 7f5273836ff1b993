/* Echoes a byte, and says whether the guard is in force. */
#include <stdio.h>

int main(void)
{
    printf("%c %s", getchar(), fopen("/dev/null", "r") ? "free" : "confined");
    return 7;
}
