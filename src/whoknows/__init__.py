"""whoknows"""
