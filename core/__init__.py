"""Pure computation: values in, frozen dataclasses and arrays out.

bytes -> reading -> data -> features -> splits -> models -> scoring -> study
"""
