# A studio's script, which runs every command with its flags in the current, empty folder. It prints
# exit codes and the output that is meant for scripts, and never the wording of messages or help.
# Later versions may add members to JSON output, and copies whose names start with "@".
# shellcheck shell=sh
set -eu
export LC_ALL=C GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1
out=$PWD/out

# Runs a command, and prints its exit code. Its output stays in $out.
try() {
    status=0
    savelore "$@" >"$out" || status=$?
    echo "savelore $* -> $status"
}

# The same, and prints the output.
show() {
    try "$@"
    cat "$out"
}

# show_json FILTER ARGUMENT...: the same, and prints what jq's filter picks from the output.
show_json() {
    filter=$1
    shift
    try "$@"
    jq --compact-output "$filter" "$out"
}

findings() {
    show_json '.findings[] | [.rule, .breaking, .kind, .subject, .file, .line, .column,
        (.message | type)]' "$@" --format json
}

write_schema() {
    printf '%s\n' 'mood := enum<persistable><open>{Calm, Rowdy}' \
        "hero := class<final><persistable>{$2}" 'var Heroes:weak_map(player, hero) = map{}' >"$1"
}

ask_for_help() {
    try --version
    grep -Ec '^savelore [0-9]+\.[0-9]+\.[0-9]+' "$out"
    try --help
    for command in init generate describe check diff publish explain; do
        try "$command" --help
    done
    for command in show pack diff size verify sample; do
        try save "$command" --help
    done
    for command in list get put delete copy restore; do
        try store "$command" --help
    done
    try no-such-command
    try check --no-such-flag
    for rule in field-without-default field-removed field-retyped default-removed version-lowered \
        struct-changed closed-enum-changed enum-value-removed enum-opened type-removed \
        kind-changed root-removed root-retyped name-reused field-added default-changed \
        default-added version-raised enum-value-added enum-closed type-added root-added renamed \
        retired root-cannot-grow enum-cannot-grow default-near-limit limit-lowered entry-unmatched \
        release-missing release-dropped not-published not-checked no-such-rule; do
        try explain "$rule"
    done
}

start_projects() {
    mkdir island game
    cd island
    try init --verse
    ls
    cd ../game
    git init --quiet
    try init
    try init
    write_schema schemas/hero.verse 'Gold:int = 5, Mood:mood = mood.Calm'
    show_json '(.types[] | [.name, .kind, .stored_name, .open, (.values | length),
            (.fields[] | [.name, .type, .default, .stored_name])]),
        (.roots[] | [.name, .type, .stored_name, .global, .record_bytes])' describe --format json
    try describe schemas --format text --config savelore.yaml
    try check --published
    try publish 1.0
    try publish 1.0
    try check --published
    git add .
    git -c user.name=Ada -c user.email=ada@example.com commit --quiet --message 'Release 1.0'
}

generate_code() {
    show generate
    ls save.*
    mkdir code
    show generate schemas --out code --name hero --prefix game --depfile code/hero.d \
        --config savelore.yaml
    ls code
    grep -o 'game_hero_init' code/hero.h
    grep -o -e 'code/hero\.[ch]' -e 'schemas/hero\.verse' -e 'savelore\.[a-z]*' code/hero.d |
        sort -u
    try generate missing.verse
}

break_the_schema() {
    write_schema schemas/hero.verse 'Gold:float = 5.0, Mood:mood = mood.Calm'
    findings check
    try check --format text
    grep -o -e '^schemas/[^ ]* error:' -e '\[field-retyped\]$' "$out"
    try check --format github
    sed 's/\(.\)::.*/\1/' "$out"
    try check --format msvc
    cut -d : -f 1,2 "$out"
    show_json '.[] | [.check_name, .fingerprint, .severity, .location.path, .location.lines.begin,
        (.description | type)]' check --format gitlab
    try check --format markdown
    grep -c field-retyped "$out"
    for baseline in 1.0 savelore.lock git:HEAD 9.9; do
        try check --against "$baseline"
    done
    try generate
    try publish 1.1
    git diff --exit-code savelore.lock

    write_schema schemas/hero.verse 'Gold:no_such_type'
    show_json '[.findings[].rule] | unique' check --format json
}

extend_the_schema() {
    write_schema schemas/hero.verse 'Gold:int = 5, Mood:mood = mood.Calm, Pets:[]string = array{}'
    try check schemas --config savelore.yaml
    try check --published
    findings diff 1.0
    for format in text github gitlab msvc markdown; do
        try diff git:HEAD --format "$format" --config savelore.yaml
    done
    try publish 1.1 schemas --config savelore.yaml
    try diff 1.0 1.1
    try diff 1.1

    cd ..
    write_schema old.verse 'Gold:int = 5'
    write_schema new.verse 'Gold:int = 5, Name:string'
    findings check new.verse --against old.verse
    try diff old.verse new.verse
    cd game
}

edit_saves() {
    echo '{"Gold": 7, "Pets": ["Ash"]}' >bare.json
    try save pack bare.json --type hero -o ada.sav
    show save show ada.sav
    jq '.value.Gold = 900 | .value.Pets += ["Elm"]' "$out" >rich.json
    try save pack - --output rich.sav <rich.json
    show save diff ada.sav rich.sav
    show save diff ada.sav bare.json --type Heroes --schema 1.1 --config savelore.yaml
    try save pack bare.json --type hero --schema schemas --config savelore.yaml -o -
    cmp "$out" ada.sav
    echo '{"Glod": 1}' | try save pack - --type hero -o ada.sav
    show_json .value save show bare.json --type hero --schema savelore.lock --config savelore.yaml
    try save size ada.sav
    try save size bare.json --type hero --schema schemas --config savelore.yaml

    sed s/Ash/Asi/ ada.sav >bad.sav
    try save show bad.sav
    show_json .value save show --salvage bad.sav
    try save verify ada.sav rich.sav
    try save verify ada.sav bad.sav
    try save verify bare.json --type hero --schema 1.1 --config savelore.yaml

    try save sample --type hero --release 1.0 --seed 7 -o old.sav
    show_json '.value | keys' save show old.sav
    try save sample --type hero --release 1.0 --seed 7 --schema savelore.lock \
        --config savelore.yaml --output -
    cmp "$out" old.sav
    try save verify old.sav
}

# show_gold ARGUMENT...: prints the gold in the root that `store get` gives.
show_gold() {
    try store get "$@" -o -
    savelore save show - <"$out" | jq .value.Gold
}

use_store() {
    try store put "$1" ada Heroes ada.sav
    try store put "$1" ada Heroes - <rich.sav
    try store put "$1" ada Notes bare.json
    try store put "$1" bob Heroes ada.sav --space Debug
    show store list "$1"
    show store list "$1" --space Debug --format text
    try store list "$1" -l
    try store list "$1" ada --long
    show_json '.owners[] | [.name, .group, (.saved_at | type), .damaged]' \
        store list "$1" --format json
    show_json '(.roots | sort_by(.name)[] | [.name, .size]),
        (.copies[] | select(.name == "@previous") | [.group, (.saved_at | type), .damaged])' \
        store list "$1" ada --format json
    try store get "$1" ada Notes --output got.json
    cmp got.json bare.json
    try store get "$1" nobody Heroes -o -
    try store delete "$1" ada --root Notes
    show store list "$1" ada

    try store put "$1" ada Heroes ada.sav
    show_gold "$1" ada Heroes --copy @previous
    try store restore "$1" ada
    show_gold "$1" ada Heroes
    try store restore "$1" ada --copy @replaced
    show_gold "$1" ada Heroes
    try store restore "$1" bob --space Debug

    try store copy "$1" "$1-all"
    show_gold "$1-all" bob Heroes --space Debug
    try store copy "$1" "$1-bob" bob --space Debug
    show store list "$1-bob" --space Debug
    try store delete "$1" ada --copy @previous
    try store get "$1" ada Heroes --copy @previous -o -
    try store delete "$1" bob --space Debug
    show store list "$1" --space Debug
}

read_store_files() {
    show_json .value save show saves/ada.save --root Heroes
    try save pack saves/ada.save --root Heroes -o -
    cmp "$out" ada.sav
    try save diff saves/ada.save saves-all/ada.save --root Heroes
    try save size saves/ada.save --root Heroes
    try store copy sqlite:saves.db converted
    try save verify converted/ada.save saves-bob
}

ask_for_help
start_projects
generate_code
break_the_schema
extend_the_schema
edit_saves
use_store saves
use_store sqlite:saves.db
read_store_files
