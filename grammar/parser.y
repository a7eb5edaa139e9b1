/* The declarations of Verse that describe save data.
 *
 * compiler/syntax/outline.c and stream.c have already dropped the gameplay code, turned each of the
 * three block forms into one pair of tokens, ended each declaration with END, and marked the names
 * that are keywords where they stand. Types and values share one grammar, as they do in Verse.
 * Chains are flat lists, so that only brackets make a tree deep.
 *
 * Nothing is reported from here. What does not parse becomes a NODE_ERROR, which matters only if
 * the schema turns out to need it. */

%require "3.6"
%expect 0
%define api.pure full
%define api.prefix {verse_parser_}
%define api.token.prefix {TOKEN_}
%define api.value.type union
%define api.location.type {struct location}
%define parse.error custom
%locations
%param {struct parser *parser}

%code requires {
#include "syntax/tree.h"

struct parser;
}

%code {
#include "support/bounds.h"
#include "syntax/parser_state.h"

#define YYMAXDEPTH (16 * MAX_NESTING)
#define YYLLOC_DEFAULT(current, parts, count)                                   \
    ((current) = (count) ? location_join(YYRHSLOC(parts, 1), YYRHSLOC(parts, count)) \
                         : location_after(YYRHSLOC(parts, 0)))

#define NODE(kind, location) node_branch(parser->nodes, (kind), (location))
#define LEAF(kind, location) node_leaf(parser->nodes, parser->pool, (kind), (location))
#define PAIR(kind, left, right) node_append(node_append(NODE((kind), (left)->location), (left)), (right))
#define ATTRIBUTE(word, arguments)                                        \
    declare(declaration_new(parser->nodes, (word)), DECLARATION_ATTRIBUTE, \
            LEAF(NODE_NAME, (word)), (arguments))
#define CHAIN(kind, left, sign, right) node_chain(parser->nodes, (kind), (left), (sign), (right))
#define NAMED(name, comment, specifiers) \
    declaration_named(parser->nodes, parser->pool, (name), (comment), (specifiers))
}

%token <const char *> NAME "a name" /* its value is the comment of what it declares */
%token INT FLOAT BAD_NUMBER CHARACTER TEXT END_OF_STRING
%token DEFINE "`:=`" MAPS_TO "`=>`" RANGE

/* From the outline. */
%token START_FILE START_EXPRESSION
%token CLASS STRUCT ENUM UNION MODULE USING VAR
%token OTHER_TYPE  /* the header of a type that is not persistable, from its keyword on */
%token METHOD      /* all of a method or `block:` clause */
%token ATTRIBUTE   /* the word of an attribute that looks like a migration's */
%token <const char *> NATIVE /* the name of a <native> function, with its comment */
%token ARGUMENTS   /* brackets whose contents do not matter: parameters, bases or a scope */
%token QUALIFIER   /* the `(` of `(/path:)name` */
%token REFINEMENT  /* the `type` of `type{_X:int where 0 <= _X}` */
%token WHERE "`where`" COMPARISON "a comparison" /* these two occur only in a refinement */
%token OPEN "a block" CLOSE "the end of the block" BREAK "a new line" END "the end of the line"

/* No rule takes these, so each is a syntax error. */
%token ARROW UNCLOSED TOO_DEEP UNKNOWN
%token EXCUSED     /* a bracket that is open only because a string on its line is */

%type <struct declaration_list> declarations members
%type <struct declaration *> declaration member data head attribute
%type <enum declaration_kind> kind
%type <struct location> arguments bases
%type <struct syntax_node *> specifiers paths path path_piece rest value expression sum product unary prefixes
%type <struct syntax_node *> prefix primary reference pieces block rows row item list ending
%type <struct syntax_node *> conditions condition

%%

start
    : START_FILE declarations               { parser->declarations = $2.first; }
    | START_EXPRESSION rest                 { parser->expression = $2; }
    ;

declarations
    : %empty                                { $$ = (struct declaration_list){0}; }
    | declarations declaration              { $$ = declaration_append($1, $2); }
    ;

declaration
    : head arguments DEFINE kind specifiers bases OPEN members CLOSE ending
        { $$ = declare($1, $4, NULL, $10);
          $$->parameters = $2; $$->specifiers = $5; $$->bases = $6; $$->members = $8.first; }
    | head arguments DEFINE MODULE specifiers OPEN declarations CLOSE END
        { $$ = declare($1, DECLARATION_MODULE, NULL, NULL);
          $$->specifiers = $5; $$->members = $7.first; }
    | head arguments DEFINE OTHER_TYPE OPEN members CLOSE END
        { $$ = declare($1, DECLARATION_OTHER_TYPE, LEAF(NODE_NAME, @4), NULL);
          $$->members = $6.first; }
    | head arguments DEFINE rest            { $$ = declare($1, DECLARATION_ALIAS, NULL, $4); }
    | USING OPEN paths CLOSE END
        { $$ = declare(declaration_new(parser->nodes, @1), DECLARATION_USING, NULL, $3); }
    | NATIVE OPEN members CLOSE rest
        { $$ = declare(NAMED(@1, $1, NULL), DECLARATION_NATIVE, $5, NULL);
          $$->members = $3.first; }
    | attribute
    | data
    ;

/* This is a rule of its own, so that error recovery does not go back into the body. */
ending
    : END                                   { $$ = NULL; }
    | error END                             { $$ = parser->error; yyerrok; }
    ;

kind
    : CLASS                                 { $$ = DECLARATION_CLASS; }
    | STRUCT                                { $$ = DECLARATION_STRUCT; }
    | ENUM                                  { $$ = DECLARATION_ENUM; }
    | UNION                                 { $$ = DECLARATION_UNION; }
    ;

members
    : %empty                                { $$ = (struct declaration_list){0}; }
    | members member                        { $$ = declaration_append($1, $2); }
    ;

member
    : data
    | attribute
    | head END                              { $$ = declare($1, DECLARATION_NAME, NULL, NULL); }
    | METHOD END
        { $$ = declare(declaration_new(parser->nodes, @1), DECLARATION_METHOD, NULL, NULL); }
    ;

/* Such as `@legacy` and `@from(Gold * 100)`. The arguments are a list in parentheses. */
attribute
    : ATTRIBUTE END                         { $$ = ATTRIBUTE(@1, NULL); }
    | ATTRIBUTE rest                        { $$ = ATTRIBUTE(@1, $2); }
    ;

/* A field, constant or root. */
data
    : head ':' rest                         { $$ = declare($1, DECLARATION_DATA, $3, NULL); }
    | head ':' expression '=' value         { $$ = declare($1, DECLARATION_DATA, $3, $5); }
    | head ':' expression DEFINE value      { $$ = declare($1, DECLARATION_DATA, $3, $5); }
    | head error END
        { $$ = declare($1, DECLARATION_ERROR, NULL, parser->error); yyerrok; }
    | error END
        { $$ = declare(declaration_new(parser->nodes, @1), DECLARATION_ERROR, NULL, parser->error);
          yyerrok; }
    ;

head
    : qualifier NAME specifiers             { $$ = NAMED(@2, $2, $3); }
    | VAR specifiers qualifier NAME specifiers
        { $$ = NAMED(@4, $4, $5); $$->var = @1; }
    ;

qualifier
    : %empty
    | QUALIFIER path ':' ')'
    ;

specifiers
    : %empty                                { $$ = NULL; }
    | specifiers '<' NAME arguments '>'
        { $$ = node_append($1 ? $1 : NODE(NODE_LIST, @2), LEAF(NODE_NAME, @3)); }
    ;

arguments
    : %empty                                { $$ = (struct location){0}; }
    | ARGUMENTS                             { $$ = @1; }
    ;

bases
    : arguments
    | '(' ')'                               { $$ = (struct location){0}; }
    ;

paths
    : path                                  { $$ = node_append(NODE(NODE_LIST, @1), $1); }
    | paths separator path                  { $$ = node_append($1, $3); }
    ;

separator
    : ','
    | BREAK
    ;

/* Such as `/name@fortnite.com/My-Island/Bank`, `../Bank` and `Bank.Vault`. */
path
    : path_piece                            { $$ = node_append(NODE(NODE_LIST, @1), $1); }
    | path path_piece                       { $$ = node_append($1, $2); }
    ;

path_piece
    : path_token                            { $$ = LEAF(NODE_NAME, @1); }
    ;

path_token
    : NAME | INT | FLOAT | CHARACTER | BAD_NUMBER | RANGE | '/' | '.' | '@' | '-'
    ;

/* The type or value that ends a declaration. */
rest
    : expression END
    | error END                             { $$ = parser->error; yyerrok; }
    ;

/* On lines of its own, a value may be a tuple with no parentheses. */
value
    : row END                               { $$ = $1->count == 1 ? $1->first : $1; }
    | error END                             { $$ = parser->error; yyerrok; }
    ;

expression
    : sum
    ;

sum
    : product
    | sum '+' product                       { $$ = CHAIN(NODE_SUM, $1, '+', $3); }
    | sum '-' product                       { $$ = CHAIN(NODE_SUM, $1, '-', $3); }
    ;

product
    : unary
    | product '*' unary                     { $$ = CHAIN(NODE_PRODUCT, $1, '*', $3); }
    | product '/' unary                     { $$ = CHAIN(NODE_PRODUCT, $1, '/', $3); }
    ;

unary
    : primary
    | prefixes primary                      { $$ = node_append($1, $2); }
    ;

prefixes
    : prefix                                { $$ = node_append(NODE(NODE_PREFIXED, @1), $1); }
    | prefixes prefix                       { $$ = node_append($1, $2); }
    ;

prefix
    : '-'                                   { $$ = NODE(NODE_MINUS, @$); }
    | '+'                                   { $$ = NODE(NODE_PLUS, @$); }
    | '?'                                   { $$ = NODE(NODE_OPTION_OF, @$); }
    | '[' ']'                               { $$ = NODE(NODE_ARRAY_OF, @$); }
    | '[' expression ']'                    { $$ = node_append(NODE(NODE_MAP_OF, @$), $2); }
    ;

primary
    : INT                                   { $$ = LEAF(NODE_INT, @1); }
    | FLOAT                                 { $$ = LEAF(NODE_FLOAT, @1); }
    | CHARACTER                             { $$ = NODE(NODE_CHARACTER, @1); }
    | '"' pieces END_OF_STRING              { $$ = $2; $$->location = @$; }
    | '(' list ')'                          { $$ = $2; $$->location = @$; }
    | reference
    | reference block                       { $$ = PAIR(NODE_INSTANCE, $1, $2); }
    | reference '(' list ')'                { $$ = PAIR(NODE_CALL, $1, $3); $$->location = @$; }
    | reference '[' list ']'                { $$ = PAIR(NODE_INDEX, $1, $3); $$->location = @$; }
    | OPEN CLOSE                            { $$ = NODE(NODE_BLOCK, @$); }
    | REFINEMENT OPEN NAME ':' expression WHERE conditions CLOSE
        { $$ = node_append(node_append(NODE(NODE_REFINEMENT, @$), LEAF(NODE_NAME, @3)), $5);
          node_append($$, $7); }
    ;

conditions
    : condition                             { $$ = node_append(NODE(NODE_LIST, @1), $1); }
    | conditions separator condition        { $$ = node_append($1, $3); }
    ;

condition
    : expression                            { $$ = node_append(NODE(NODE_CONDITION, @1), $1); }
    | condition COMPARISON expression
        { $$ = node_append(node_append($1, LEAF(NODE_TEXT, @2)), $3); }
    ;

reference
    : NAME                                  { $$ = LEAF(NODE_NAME, @1); }
    | QUALIFIER path ':' ')' NAME
        { $$ = LEAF(NODE_NAME, @5); $$->qualifier = $2; $$->location = @$; }
    | reference '.' NAME                    { $$ = node_append($1, LEAF(NODE_NAME, @3)); }
    ;

pieces
    : %empty                                { $$ = NODE(NODE_STRING, @$); }
    | pieces TEXT                           { $$ = node_append($1, NODE(NODE_TEXT, @2)); }
    | pieces block                          { $$ = node_append($1, $2); }
    ;

list
    : %empty                                { $$ = NODE(NODE_LIST, @$); }
    | row
    ;

block
    : OPEN CLOSE                            { $$ = NODE(NODE_BLOCK, @$); }
    | OPEN rows CLOSE                       { $$ = $2; $$->location = @$; }
    ;

rows
    : row                                   { $$ = node_append(NODE(NODE_BLOCK, @1), $1); }
    | rows BREAK row                        { $$ = node_append($1, $3); }
    ;

row
    : item                                  { $$ = node_append(NODE(NODE_LIST, @1), $1); }
    | row ',' item                          { $$ = node_append($1, $3); }
    ;

item
    : expression
    | expression MAPS_TO expression         { $$ = PAIR(NODE_ENTRY, $1, $3); }
    | expression DEFINE expression          { $$ = PAIR(NODE_SETTING, $1, $3); }
    ;

%%

static int yyreport_syntax_error(const yypcontext_t *context, struct parser *parser)
{
    yysymbol_kind_t kinds[YYNTOKENS];
    const char *expected[YYNTOKENS];
    const int count = yypcontext_expected_tokens(context, kinds, YYNTOKENS);
    size_t named = 0;
    bool wants_expression = false;
    bool may_end = false;
    for (int i = 0; i < count; i++) {
        const char *const name = yysymbol_name(kinds[i]);
        may_end |= kinds[i] == YYSYMBOL_END;
        wants_expression |= kinds[i] == YYSYMBOL_INT;
        /* The tokens whose names are in capitals mean nothing to a user. */
        if ((name[0] < 'A' || name[0] > 'Z') && !(may_end && name[1] == ','))
            expected[named++] = name;
    }
    parser_fail(parser, expected, wants_expression ? 0 : named);
    return 0;
}
