#compdef houserule
# Completion of houserule for zsh.

_houserule_offer() {
  local -a found expl
  case $1 in
  words) _wanted values expl value compadd -- ${@[2,-1]} ;;
  codes) _wanted codes expl code compadd -- ${(f)"$($program explain 2>/dev/null)"} ;;
  files) _files ;;
  folders) _files -/ ;;
  packs)
    # Installed packs would crowd out the player's own, so they wait for a first letter.
    local installed=${program:c:A:h:h}/share/houserule/rulesets
    [[ -z $PREFIX ]] || found=($installed/*/*.rules(N:r))
    found=(${found#$installed/})
    _alternative 'files:pack:_files -g "*.rules(-.)"' 'packs:installed pack:compadd -a found'
    ;;
  *) _message value ;;
  esac
}

_houserule() {
  local program=${${(Q)words[1]}/#\~\//$HOME/} command=$words[2]
  local -a specs summaries=(
    # @ZSH_NAMES@
  )
  if (( CURRENT == 2 )) && [[ $PREFIX == -* ]]; then
    _arguments '--help[list the commands]' '--version[show the version]'
    return
  elif (( CURRENT == 2 )) || [[ $command == help ]]; then
    _describe command summaries
    return
  fi

  case $command in
  # @ZSH_CASES@
  *) return 1 ;;
  esac
  shift words
  (( CURRENT-- ))
  _arguments -S $specs
}

_houserule "$@"
