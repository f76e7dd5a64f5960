title: Which customers leave?
description: >-
  A telephone company's 5,000 customers, with their plans, their use and their calls to the service
  desk. The data is simulated.

contexts:
  customers:
    source: churn.csv
    title: Customers
    noun: customer
    target: churn  # With no `scales:`, the outcome analysis finds the cuts of the numeric columns.
    credit: >-
      Simulated data from the MLC++ machine learning library, published as mlc_churn in the R package
      modeldata, © 2023 modeldata authors, under the MIT licence.
    phrases:
      "churn: yes": has left
      "international plan: yes": has the international plan
      "voice mail plan: yes": has voice mail
      "voice mail plan: no": has no voice mail

pages: [report.md]
