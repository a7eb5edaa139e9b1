/* The words, literals and comments of Verse. Every byte of every file matches some rule, since
 * gameplay code is scanned too: what means nothing here becomes TOKEN_UNKNOWN, and is an error only
 * if the parser meets it. No pattern runs over a NUL, since flex would rescan the token at each. */

%option reentrant 8bit full nodefault never-interactive nounistd warn
%option noyywrap noinput nounput noyyalloc noyyrealloc noyyfree
%option prefix="verse_" extra-type="struct scan *"

%top{
#ifdef __GNUC__ /* for flex's own code */
#pragma GCC diagnostic ignored "-Wconversion"
#pragma GCC diagnostic ignored "-Wsign-conversion"
#pragma GCC diagnostic ignored "-Wsign-compare"
#pragma GCC diagnostic ignored "-Wunused-function"
#pragma GCC diagnostic ignored "-Wunused-parameter"
#endif
}

%{
#include "syntax/scan.h"

#define YY_USER_ACTION scan_advance(yyextra, (size_t)yyleng);
#define YY_FATAL_ERROR(message) exit_out_of_memory()
#define YY_INPUT(buffer, size, room) ((size) = 0) /* it is given the whole text at once */
#define ADD(kind) scan_token(yyextra, (kind))
#define RESUME() BEGIN(scan_is_in_string(yyextra) ? IN_STRING : INITIAL)
%}

%x IN_STRING IN_LINE_COMMENT IN_BLOCK_COMMENT IN_INDENTED_COMMENT

newline    [\n\r]
blank      [ \t]
digit      [0-9]
hex        [0-9A-Fa-f]
letter     [A-Za-z0-9_]
name       [A-Za-z_]{letter}*
float      {digit}+"."{digit}+([eE][-+]?{digit}+)?("f64")?
multibyte  [\xC0-\xFF][\x80-\xBF]{1,3}

%%

{newline}{blank}*                   scan_newline(yyextra);
{blank}+|"\xEF\xBB\xBF"             ;

"#"                                 { scan_open_comment(yyextra); BEGIN(IN_LINE_COMMENT); }
"<#>"                               BEGIN(IN_INDENTED_COMMENT);
<INITIAL,IN_STRING>"<#"             { scan_open_comment(yyextra); BEGIN(IN_BLOCK_COMMENT); }

{name}("'"[^'"{}\\#\n\r\0]*"'")?    ADD(TOKEN_NAME);
{digit}+|"0x"{hex}+                 ADD(TOKEN_INT);
{float}|{digit}+"f64"               ADD(TOKEN_FLOAT);
"0o"{hex}{2}|"0u"{hex}{1,6}         ADD(TOKEN_CHARACTER);
({digit}|{float}){letter}+          ADD(TOKEN_BAD_NUMBER);
"'"([^\\\n\r]|\\[^\n\r]|{multibyte})"'"  ADD(TOKEN_CHARACTER);

":="                                ADD(TOKEN_DEFINE);
"=>"                                ADD(TOKEN_MAPS_TO);
"->"                                ADD(TOKEN_ARROW);
".."                                ADD(TOKEN_RANGE);
[-+*/<>=:;,.?@]                     ADD(yytext[0]);
<INITIAL,IN_STRING>"{"              { scan_open(yyextra, '{'); BEGIN(INITIAL); }
[(\["]                              { scan_open(yyextra, yytext[0]); RESUME(); }
[)\]}]                              { scan_close(yyextra, yytext[0]); RESUME(); }
{multibyte}|.                       ADD(TOKEN_UNKNOWN);

<IN_STRING>{
    ([^"{<\\\n\r\0]|\\[^\n\r\0])+   |
    "<#>"|[<\\\0]                   ADD(TOKEN_TEXT);
    \"                              { scan_close(yyextra, TOKEN_END_OF_STRING); RESUME(); }
    {newline}{blank}*               { scan_abandon_string(yyextra); scan_newline(yyextra); RESUME(); }
}

<IN_LINE_COMMENT>{
    [^\n\r\0]+|\0                   scan_extend_comment(yyextra);
    {newline}{blank}*               { scan_newline(yyextra); BEGIN(INITIAL); }
}

<IN_BLOCK_COMMENT>{
    "<#"                            yyextra->comment_depth++;
    "#>"                            { if (scan_close_comment(yyextra)) RESUME(); }
    "<#>"|[^<#\0]+|[<#\0]           ;
    <<EOF>>                         { scan_abandon_comment(yyextra); yyterminate(); }
}

<IN_INDENTED_COMMENT>{
    [^\n\r\0]+|\0                   ;
    ({newline}{blank}*)+            { if (scan_leave_indented_comment(yyextra)) BEGIN(INITIAL); }
}

%%

/* The scanner's buffers last as long as the tokens do, and it never grows one. */
void *yyalloc(yy_size_t size, yyscan_t scanner)
{
    return pool_allocate(yyget_extra(scanner)->pool, size, 1);
}

void *yyrealloc(void *memory, yy_size_t size, yyscan_t scanner)
{
    return NULL;
}

void yyfree(void *memory, yyscan_t scanner)
{
}

void scan_text(struct scan *scan, const char *text, size_t size)
{
    yyscan_t scanner;
    yylex_init_extra(scan, &scanner);
    yy_scan_bytes(text, (int)size, scanner);
    yylex(scanner);
}
