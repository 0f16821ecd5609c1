# Completion of houserule for bash. It works with or without the bash-completion package.

_houserule_add() {
    local line
    while IFS= read -r line; do
        COMPREPLY+=("$line")
    done
}

# _houserule_offer PROGRAM WORD KIND [WORDS…]
_houserule_offer() {
    local program=$1 word=$2 kind=$3 installed pack
    shift 3
    case $kind in
    words) _houserule_add < <(compgen -W "$*" -- "$word") ;;
    codes) _houserule_add < <(compgen -W "$("$program" explain 2>/dev/null)" -- "$word") ;;
    files) compopt -o default 2>/dev/null ;;
    folders) compopt -o dirnames 2>/dev/null ;;
    packs)
        compopt -o filenames -o plusdirs 2>/dev/null
        _houserule_add < <(compgen -f -X '!*.rules' -- "$word")
        program=$(readlink -f "$(type -P "$program")")
        installed=${program%/*}/../share/houserule/rulesets
        # Installed packs would crowd out the player's own, so they wait for a first letter.
        for pack in "$installed"/*/*.rules; do
            pack=${pack#"$installed"/}
            [[ -n $word && $pack == "$word"* && -f $installed/$pack && ! -e ${pack%%/*} ]] &&
                COMPREPLY+=("${pack%.rules}")
        done
        ;;
    esac
}

_houserule() {
    local program=${1/#\~\//$HOME/} word=$2 previous=$3 flags='' offer='' operands=nothing
    local commands=(
        # @BASH_NAMES@
    )
    COMPREPLY=()
    # Bash parts --flag=value into three words.
    if [[ $previous == = ]]; then
        previous=${COMP_WORDS[COMP_CWORD - 2]}
        [[ $previous == --* ]] || return 0
    fi
    [[ $word != = ]] || word=''

    case ${COMP_WORDS[1]} in
    # @BASH_CASES@
    help) operands="words ${commands[*]}" ;;
    esac
    if ((COMP_CWORD == 1)); then
        flags='--help --version' operands="words ${commands[*]} help"
    fi
    if [[ -z $offer && $word == -* ]]; then
        offer="words $flags"
    fi
    local IFS=$' \t\n'
    # shellcheck disable=SC2086 # a kind, and perhaps its words
    _houserule_offer "$program" "$word" ${offer:-$operands}
    return 0
}

complete -F _houserule houserule
