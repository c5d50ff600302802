# Gives each gap the mean of its feature in its class.
BEGIN { FS = OFS = "," }
NR == 1 { print; next }
{
    rows[NR] = $0
    for (j = 2; j <= NF; j++) if ($j != "NA") { count[$1, j]++; sum[$1, j] += $j }
}
END {
    for (i = 2; i <= NR; i++) {
        $0 = rows[i]
        for (j = 2; j <= NF; j++) if ($j == "NA") $j = sum[$1, j] / count[$1, j]
        print
    }
}
