n_1: 20                 # rows in class 1
n_2: [20, 60]           # a list is swept
missing: 0.4            # the share of the feature that is lost
correlation: 0.7        # of the feature with its helper
imputation: [pooled, class-term]
statistics: [naive, two_phase]
