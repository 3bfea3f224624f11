# fish completion for frond, which works out the candidates itself.

function __frond_complete
    set -l words (commandline -opc)
    set -l typed (commandline -ct)
    for line in ($words[1] --complete $words[2..] "$typed" 2>/dev/null)
        if test "$line" = :files
            set -l option (string match -r -- '^--[^=]*=' "$typed")
            for path in (__fish_complete_path (string replace -r -- '^--[^=]*=' '' "$typed"))
                printf '%s%s\n' "$option" $path
            end
        else
            printf '%s\n' $line
        end
    end
end

complete -c frond -f -a '(__frond_complete)'
