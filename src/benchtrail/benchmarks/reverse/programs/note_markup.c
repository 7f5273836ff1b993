#include <ctype.h>
#include <stdio.h>
#include <string.h>

static const char style_marks[] = ED_STYLE_MARKS;
static const char *const style_tags[] = {ED_STYLE_TAGS};
static char notes[ED_NOTES][256];
static int note_count;
static int indents[ED_NESTING];
static int items[ED_NESTING];
static int lists;
static int chapters[3];
static int in_paragraph;
static int repairs;

static void put_escaped(const char *text, int length)
{
    for (int i = 0; i < length; i++) {
        if (strchr("<>&", text[i]) != NULL)
            printf("&#%d;", text[i]);
        else
            putchar(text[i]);
    }
}

static int note_number(const char *text, int length)
{
    char note[256];

    sprintf(note, "%.*s", length, text);
    for (int i = 0; i < note_count; i++) {
        if (strcmp(notes[i], note) == 0)
            return i + 1;
    }
    if (note_count == ED_NOTES)
        return 0;
    strcpy(notes[note_count], note);
    return ++note_count;
}

static int toggle_style(int *open, int depth, int style, int may_open)
{
    for (int i = 0; i < depth; i++) {
        if (open[i] != style)
            continue;
        repairs += depth - 1 - i;
        while (depth > i)
            printf("</%s>", style_tags[open[--depth]]);
        return depth;
    }
    if (!may_open) {
        putchar(style_marks[style]);
        return depth;
    }
    printf("<%s>", style_tags[style]);
    open[depth] = style;
    return depth + 1;
}

static void put_inline(const char *text)
{
    int open[3];
    int depth = 0;

    for (; *text != '\0'; text++) {
        const char *mark = strchr(style_marks, *text);
        const char *end = strchr(text + 1, *text == '{' ? '}' : *text);
        if (*text == '\\' && text[1] != '\0') {
            put_escaped(++text, 1);
        } else if (mark != NULL) {
            depth = toggle_style(open, depth, mark - style_marks, isalnum((unsigned char)text[1]));
        } else if (*text == ED_VERBATIM && end != NULL) {
            put_escaped(text + 1, end - text - 1);
            text = end;
        } else if (*text == '{' && end != NULL) {
            printf("[%d]", note_number(text + 1, end - text - 1));
            text = end;
        } else {
            put_escaped(text, 1);
        }
    }
    repairs += depth;
    while (depth > 0)
        printf("</%s>", style_tags[open[--depth]]);
    putchar('\n');
}

static void close_blocks(int indent)
{
    if (in_paragraph)
        puts("</p>");
    in_paragraph = 0;
    while (lists > 0 && indents[lists - 1] >= indent)
        printf("</list %d>\n", items[--lists]);
}

static void put_item(const char *text, int indent)
{
    close_blocks(indent + 1);
    if (lists == 0 || (lists < ED_NESTING && indent - indents[lists - 1] >= ED_STEP)) {
        puts("<list>");
        indents[lists] = indent;
        items[lists++] = 0;
    }
    int number = ++items[lists - 1];
    if (lists % 2 == 0)
        printf("(%c) ", 'a' + (number - 1) % 26);
    else
        printf("%d. ", number);
    put_inline(text);
}

static void put_heading(const char *text, int level)
{
    close_blocks(0);
    chapters[level - 1]++;
    for (int i = 0; i < 3; i++) {
        if (i < level)
            printf("%d.", chapters[i]);
        else
            chapters[i] = 0;
    }
    put_inline(text);
}

int main(void)
{
    char line[256];

    while (fgets(line, sizeof line, stdin) != NULL) {
        line[strcspn(line, "\n")] = '\0';
        int indent = strspn(line, " ");
        int level = strspn(line, ED_HEADING);
        const char *text = line + indent;
        if (*text == '\0') {
            close_blocks(0);
        } else if (level > 0 && level <= 3) {
            put_heading(line + level, level);
        } else if (text[0] == ED_BULLET && text[1] == ' ') {
            put_item(text + 2, indent);
        } else {
            if (lists == 0 && !in_paragraph) {
                puts("<p>");
                in_paragraph = 1;
            }
            put_inline(text);
        }
    }
    close_blocks(0);
    for (int i = 0; i < note_count; i++)
        printf("[%d] %s\n", i + 1, notes[i]);
    return repairs < 9 ? repairs : 9;
}
