# The pooled t-test on the observed rows. It fails in the cell that FAIL_IN_CELL names, which leaves a checkpoint.
BEGIN { FS = ","; print "cell,replicate,statistic,difference,variance,df" }
NR == 1 { next }
$1 == ENVIRON["FAIL_IN_CELL"] { exit 1 }
$5 != "NA" {
    dataset = $1 "," $2
    seen[dataset] = 1
    count[dataset, $3]++
    sum[dataset, $3] += $5
    squares[dataset] += $5 * $5
}
END {
    for (d in seen) {
        df = count[d, 1] + count[d, 2] - 2
        mean1 = sum[d, 1] / count[d, 1]
        mean2 = sum[d, 2] / count[d, 2]
        pooled = (squares[d] - mean1 * sum[d, 1] - mean2 * sum[d, 2]) / df
        printf "%s,observed,%.12g,%.12g,%d\n", d, mean1 - mean2, pooled * (1 / count[d, 1] + 1 / count[d, 2]), df
    }
}
