"""What the services answer, as typed models. The pages' types are generated from them.

The pages know no rules, so a view says everything that a page needs, such as the legal routes.
"""
