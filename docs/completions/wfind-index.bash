# Written by `python -m wfind_index.cli.reference` from the option table. Do not edit.
_wfind_index() {
  local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD-1]} name=wfind words= value=
  if [[ ${COMP_WORDS[0]##*/} != wfind ]]; then
    name=${COMP_WORDS[1]}
    if (( COMP_CWORD == 1 )); then name= words='crawl deps search grep query show refresh changes serve mcp list stats why remove prune verify reindex embed merge init check report mirror export import feed seek -help -version' value=1; fi
  fi
  case $name in
    wfind)
      words='-depth -max -follow -linktags -linktext -while -nostart -samedomain -nosamedomain -plainurls -asplain -symlinks -nosymlinks -unrestricted -transform -pessimistic -gdepth -print -download -decompress -downxform -echo -status -holdoff -maxsize -redirects -slaves -jobs -timeout -uagent -silent -verbose -version -tries -robots -norobots -addheader -cookies -cacert -allowprivate -publiconly -netrc -nonetrc -endvalidate -force -lines -context -count -json -color -index -maxage -refresh -offline -cachesize -keep -engine -pdfreader -ocr -ocrlang -charset -parsetime -parsememory -cluster -not -and -a -or -o -require -wordnear -charnear -paragraph -literal -fuzzy -soundex -url -name -urlgroup -type -rtype -size -rsize -modified -header -httpheader -exif -linksto -true -false -help -h'
      case ${previous/#--/-} in
        -color) words='auto always never' value=1 ;;
        -engine) words='fts5 whoosh' value=1 ;;
        -pdfreader) words='pdfium pdfminer' value=1 ;;
      esac
      ;;
    crawl)
      words='-index -depth -scope -include -exclude -maxpages -sitemap -dfs -follow -linktags -linktext -while -samedomain -nosamedomain -plainurls -symlinks -nosymlinks -unrestricted -pessimistic -metarobots -maxchain -maxvariants -maxrepeats -images -gitignore -nogitignore -installed -noinstalled -filelinks -render -renderall -holdoff -timeout -tries -redirects -maxsize -slaves -jobs -uagent -robots -norobots -addheader -cookies -cacert -allowprivate -publiconly -netrc -nonetrc -pdfreader -ocr -ocrlang -charset -parsetime -parsememory -archives -noarchives -engine -name -keep -browser -cluster -endvalidate -force -silent -verbose -not -and -a -or -o -require -wordnear -charnear -paragraph -literal -fuzzy -soundex -url -name -urlgroup -type -rtype -size -rsize -modified -header -httpheader -exif -linksto -true -false -help -h'
      case ${previous/#--/-} in
        -scope) words='folder host domain any' value=1 ;;
        -pdfreader) words='pdfium pdfminer' value=1 ;;
        -engine) words='fts5 whoosh' value=1 ;;
      esac
      ;;
    deps)
      words='-all -online -sites -nosites -maxpages -holdoff -timeout -tries -cacert -publiconly -json -silent -verbose -help -h'
      ;;
    search)
      words='-index -in -source -asof -max -passages -budget -every -copies -meaning -nomeaning -literal -oneline -vimgrep -json -count -explain -color -silent -verbose -help -h'
      case ${previous/#--/-} in
        -color) words='auto always never' value=1 ;;
      esac
      ;;
    grep)
      words='-regexp -e -file -f -fixed-strings -F -extended-regexp -E -basic-regexp -G -perl-regexp -P -ignore-case -i -smart-case -S -word-regexp -w -line-regexp -x -invert-match -v -only-matching -o -files-with-matches -l -files-without-match -L -count -c -quiet -q -max-count -m -after-context -A -before-context -B -context -C -no-filename -h -with-filename -H -line-number -n -glob -g -include -exclude -exclude-dir -recursive -r -index -source -main -asof -max -json -vimgrep -color -scan -silent -verbose -help -h'
      case ${previous/#--/-} in
        -color) words='auto always never' value=1 ;;
      esac
      ;;
    query)
      words='-index -in -source -main -asof -lines -context -count -json -print -vimgrep -format -rank -color -explain -scan -engine -gdepth -depth -max -follow -linktags -linktext -while -nostart -samedomain -nosamedomain -plainurls -asplain -unrestricted -transform -pessimistic -silent -verbose -not -and -a -or -o -require -wordnear -charnear -paragraph -literal -fuzzy -soundex -url -name -urlgroup -type -rtype -size -rsize -modified -header -httpheader -exif -linksto -true -false -help -h'
      case ${previous/#--/-} in
        -format) words='rss atom' value=1 ;;
        -color) words='auto always never' value=1 ;;
        -engine) words='fts5 whoosh' value=1 ;;
      esac
      ;;
    show)
      words='-index -markdown -section -outline -raw -line -context -page -earlier -asof -json -color -silent -verbose -help -h'
      case ${previous/#--/-} in
        -color) words='auto always never' value=1 ;;
      esac
      ;;
    refresh)
      words='-index -in -source -local -holdoff -timeout -tries -redirects -maxsize -slaves -jobs -uagent -robots -norobots -addheader -cookies -cacert -allowprivate -publiconly -netrc -nonetrc -endvalidate -force -login -pdfreader -ocr -ocrlang -charset -parsetime -parsememory -cluster -browser -keep -silent -verbose -watch -help -h'
      case ${previous/#--/-} in
        -pdfreader) words='pdfium pdfminer' value=1 ;;
      esac
      ;;
    changes)
      words='-index -in -source -since -main -diff -context -json -color -silent -verbose -help -h'
      case ${previous/#--/-} in
        -color) words='auto always never' value=1 ;;
      esac
      ;;
    serve)
      words='-index -port -silent -verbose -help -h'
      ;;
    mcp)
      words='-index -allowcrawl -maxpages -silent -verbose -help -h'
      ;;
    list)
      words='-json -silent -verbose -help -h'
      ;;
    stats)
      words='-index -failures -json -help -h'
      ;;
    why)
      words='-index -json -help -h'
      ;;
    remove)
      words='-index -in -source -all -forget -dryrun -pessimistic -nopessimistic -silent -verbose -not -and -a -or -o -require -wordnear -charnear -paragraph -literal -fuzzy -soundex -url -name -urlgroup -type -rtype -size -rsize -modified -header -httpheader -exif -linksto -true -false -help -h'
      ;;
    prune)
      words='-index -keep -silent -verbose -help -h'
      ;;
    verify)
      words='-index -silent -verbose -help -h'
      ;;
    reindex)
      words='-index -engine -pdfreader -ocr -ocrlang -charset -parsetime -parsememory -cluster -archives -noarchives -silent -verbose -help -h'
      case ${previous/#--/-} in
        -engine) words='fts5 whoosh' value=1 ;;
        -pdfreader) words='pdfium pdfminer' value=1 ;;
      esac
      ;;
    embed)
      words='-index -model -download -drop -silent -verbose -help -h'
      ;;
    merge)
      words='-index -keep -silent -verbose -help -h'
      ;;
    init)
      words='-silent -verbose -help -h'
      ;;
    check)
      words='-index -offsite -nooffsite -anchors -noanchors -headonly -redirectonly -root -list -json -color -depth -scope -include -exclude -maxpages -sitemap -dfs -follow -symlinks -nosymlinks -metarobots -maxchain -maxvariants -maxrepeats -holdoff -timeout -tries -redirects -maxsize -slaves -jobs -uagent -robots -norobots -addheader -cookies -cacert -allowprivate -publiconly -netrc -nonetrc -endvalidate -force -pdfreader -ocr -ocrlang -charset -parsetime -parsememory -cluster -keep -silent -verbose -help -h'
      case ${previous/#--/-} in
        -color) words='auto always never' value=1 ;;
        -scope) words='folder host domain any' value=1 ;;
        -pdfreader) words='pdfium pdfminer' value=1 ;;
      esac
      ;;
    report)
      words='-index -in -relation -max -json -csv -html -silent -verbose -help -h'
      ;;
    mirror)
      words='-index -offline -always -ask -onsite -noonsite -offsite -nooffsite -offsitedepth -assets -noassets -guess -noguess -unfollowed -rewrite -prefix -keepnames -metachars -quotechar -extension -depth -scope -include -exclude -maxpages -sitemap -dfs -follow -linktags -linktext -while -samedomain -nosamedomain -plainurls -symlinks -nosymlinks -pessimistic -metarobots -maxchain -maxvariants -maxrepeats -holdoff -timeout -tries -redirects -maxsize -slaves -jobs -uagent -robots -norobots -addheader -cookies -cacert -allowprivate -publiconly -netrc -nonetrc -pdfreader -ocr -ocrlang -charset -parsetime -parsememory -engine -name -cluster -endvalidate -force -keep -silent -verbose -not -and -a -or -o -require -wordnear -charnear -paragraph -literal -fuzzy -soundex -url -name -urlgroup -type -rtype -size -rsize -modified -header -httpheader -exif -linksto -true -false -help -h'
      case ${previous/#--/-} in
        -rewrite) words='existing site all none' value=1 ;;
        -scope) words='folder host domain any' value=1 ;;
        -pdfreader) words='pdfium pdfminer' value=1 ;;
        -engine) words='fts5 whoosh' value=1 ;;
      esac
      ;;
    export)
      words='-index -format -json -in -source -max -pessimistic -asplain -engine -silent -verbose -not -and -a -or -o -require -wordnear -charnear -paragraph -literal -fuzzy -soundex -url -name -urlgroup -type -rtype -size -rsize -modified -header -httpheader -exif -linksto -true -false -help -h'
      case ${previous/#--/-} in
        -format) words='warc jsonl' value=1 ;;
        -engine) words='fts5 whoosh' value=1 ;;
      esac
      ;;
    import)
      words='-index -engine -keep -pdfreader -ocr -ocrlang -charset -parsetime -parsememory -cluster -archives -noarchives -silent -verbose -help -h'
      case ${previous/#--/-} in
        -engine) words='fts5 whoosh' value=1 ;;
        -pdfreader) words='pdfium pdfminer' value=1 ;;
      esac
      ;;
    feed)
      words='-index -format -template -json -output -mode -group -title -enclosures -articles -sort -reverse -expired -max -pessimistic -nopessimistic -keep -holdoff -timeout -tries -redirects -maxsize -slaves -jobs -uagent -robots -norobots -addheader -cookies -cacert -allowprivate -publiconly -netrc -nonetrc -pdfreader -ocr -ocrlang -charset -parsetime -parsememory -endvalidate -force -silent -verbose -not -and -a -or -o -require -wordnear -charnear -paragraph -literal -fuzzy -soundex -url -name -urlgroup -type -rtype -size -rsize -modified -header -httpheader -exif -linksto -true -false -help -h'
      case ${previous/#--/-} in
        -format) words='rss atom json html sitenews twiki' value=1 ;;
        -sort) words='source date priority title author category' value=1 ;;
        -pdfreader) words='pdfium pdfminer' value=1 ;;
      esac
      ;;
    seek)
      words='-index -via -bundle -max -maxpages -include -exclude -lines -context -count -json -print -color -pessimistic -holdoff -timeout -tries -redirects -maxsize -slaves -jobs -uagent -robots -norobots -addheader -cookies -cacert -allowprivate -publiconly -netrc -nonetrc -endvalidate -force -pdfreader -ocr -ocrlang -charset -parsetime -parsememory -cluster -keep -silent -verbose -not -and -a -or -o -require -wordnear -charnear -paragraph -literal -fuzzy -soundex -url -name -urlgroup -type -rtype -size -rsize -modified -header -httpheader -exif -linksto -true -false -help -h'
      case ${previous/#--/-} in
        -color) words='auto always never' value=1 ;;
        -pdfreader) words='pdfium pdfminer' value=1 ;;
      esac
      ;;
  esac
  COMPREPLY=()
  if [[ $value || $current == -* ]]; then
    COMPREPLY=($(compgen -W "$words" -- "${current/#--/-}"))
  fi
}
complete -o default -F _wfind_index wfind wfind-index
